/** Ways of hosting the built site that a test can watch, break and update. */
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { hash } from "../../scripts/site/html.mjs";
import { test as base, draw, expect, SHAPES, state, value } from "./lab";

export const ONE_FILE = "logitlab-offline.html";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Gives the exercises view a right answer, in any browser. */
export const SOLVE = `(() => {
  const code = "import numpy as np\\ndef sigmoid(z):\\n    return 1 / (1 + np.exp(-z))\\n";
  const chosen = new DataTransfer();
  chosen.items.add(new File([code], "mine.py"));
  const input = document.querySelector("[data-testid=file]");
  input.files = chosen.files;
  return input.dispatchEvent(new Event("change"));
})()`;

export const built = (name: string) => readFileSync(join("dist", name));

/** Serves dist/ in every folder. It sends no cache headers unless it is given some. */
export class Host {
  url = "";
  headers = {};
  /** The paths asked for. */
  asked: string[] = [];
  /** Content to send in place of a path's; null for none. */
  changed: Record<string, string | null> = {};
  /** Files whose download breaks off half way. */
  broken: RegExp | null = null;

  private server = createServer((request, response) => {
    const path = new URL(request.url, this.url).pathname.replace(/\/$/, "/index.html");
    this.asked.push(path);
    const content = this.content(path);
    if (!content) return response.writeHead(404).end();
    const type = { ...TYPES, ".svg": "image/svg+xml" }[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, ...this.headers });
    if (!this.broken?.test(path)) return response.end(content);
    response.write(content.slice(0, content.length / 2), () => response.destroy());
  });

  content(path: string) {
    try {
      return path in this.changed ? this.changed[path] : built(path.match(/(assets\/)?[^/]*$/)[0]);
    } catch {
      return null;
    }
  }

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.server.address().port}/`;
    return this;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  /** Replaces the copy at the root by a version whose style sheet sets `--version: 2`. */
  publishUpdate() {
    const [page, worker] = ["index.html", "service-worker.js"].map((name) => `${built(name)}`);
    const [sheet] = page.match(/assets\/[^"]*\.css/);
    const nextPage = page.replace(sheet, "assets/next.css");
    const nextSheet = `${built(sheet)}:root{--version:2}`;
    this.changed = {
      "/index.html": nextPage,
      [`/${sheet}`]: null,
      "/assets/next.css": nextSheet,
      "/service-worker.js": worker
        .replace(sheet, "assets/next.css")
        .replace(hash(built(sheet)), hash(nextSheet))
        .replace(hash(page), hash(nextPage))
        .replace(/"revision":"\w+"(?=,"url":"index.html")/, '"revision":"next"'),
    };
  }
}

export const test = base.extend<{ host: Host; oneFile: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
  host: async ({}, use) => {
    const host = await new Host().start();
    await use(host);
    host.stop();
  },
  baseURL: ({ host }, use) => use(host.url),
  // biome-ignore lint/correctness/noEmptyPattern: as above
  oneFile: async ({}, use, info) => {
    const copy = info.outputPath("USB stick 优盘", ONE_FILE);
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(join("dist", ONE_FILE), copy);
    await use(pathToFileURL(copy).href);
  },
});

export async function freePort() {
  const host = await new Host().start();
  host.stop();
  return new URL(host.url).port;
}

export async function drawAndRetrain(page) {
  await state(page, "ready");
  await draw(page, SHAPES[7]);
  await expect(page.getByTestId("prediction")).toHaveText("7");
  const cost = await value(page, "cost");
  await page.getByTestId("lambda").fill("100");
  await page.getByTestId("retrain").click();
  await state(page, "training");
  await state(page, "ready");
  expect(await value(page, "cost")).toBeGreaterThan(cost);
}
