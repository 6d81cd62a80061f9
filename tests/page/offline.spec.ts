/** The three ways with no internet. */
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromiumPath } from "../../scripts/chromium.mjs";
import { python } from "../../scripts/setup.mjs";
import { built, drawAndRetrain, freePort, ONE_FILE, SOLVE, test } from "./hosting";
import { draw, expect, open, SHAPES, state } from "./lab";

const VIEWS = readdirSync("web").filter((name) => existsSync(`web/${name}/View.tsx`));
const LARGE = /\.(wasm|pack|zip|npz)$|\/worker-/;

const stored = (page, how = "ready") =>
  expect(page.getByTestId("offline")).toHaveAttribute("data-state", how);

async function visitEveryView(page) {
  for (const view of VIEWS) {
    await page.locator(`header nav a[href="#view=${view}"]`).click();
    await expect(page.locator("main h2").first()).toBeVisible();
    await expect(page.getByTestId("app")).not.toHaveAttribute("data-state", /loading|error/);
    await expect(page.getByTestId("notice")).toHaveCount(0);
  }
}

test("the one file works alone, with no network", async ({ playwright, oneFile }, info) => {
  expect(built(ONE_FILE).length).toBeLessThanOrEqual(20e6);
  // Where Linux allows it, the browser runs with no network interface at all.
  let executablePath = chromiumPath;
  if (chromiumPath && spawnSync("unshare", ["-rn", "true"]).status === 0) {
    executablePath = info.outputPath("unplugged");
    const script = `#!/bin/sh\nexec unshare -rn '${chromiumPath}' "$@"\n`;
    writeFileSync(executablePath, script, { mode: 0o755 });
  }
  const browser = await playwright.chromium.launch({ executablePath });
  const page = await browser.newPage({ offline: true });
  const problems = [];
  page.on("request", (it) => /^(blob|data):/.test(it.url()) || problems.push(it.url()));
  page.on("console", (line) => line.type() === "error" && problems.push(line.text()));
  page.on("pageerror", (error) => problems.push(error.message));

  await page.goto(oneFile);
  await drawAndRetrain(page);
  await expect(page.locator("a[href^='./'], link[href^='./']")).toHaveCount(0);
  await page.getByText("Credits and licences").click();
  await expect(page.locator("footer pre")).toContainText("NumPy Developers");
  await visitEveryView(page);
  await page.goto(`${oneFile}#view=exercises`);
  await page.getByTestId("exercise-code").waitFor();
  await page.evaluate(SOLVE);
  await page.getByTestId("undo-upload").waitFor();
  await page.getByTestId("exercise-check").click();
  await expect(page.getByTestId("exercise-result")).toHaveAttribute("data-state", "pass");
  await page.goto(`${oneFile}#data=mnist`);
  await expect(page.getByText("too large for this one-file copy")).toBeVisible();
  await state(page, "ready");
  expect(problems).toEqual([oneFile]);

  // As when the stick was pulled out too soon.
  writeFileSync(fileURLToPath(oneFile), built(ONE_FILE).subarray(0, 9e6));
  await page.reload();
  await expect(page.getByText("This copy of the lab is incomplete")).toBeVisible();
  await browser.close();
});

test("a plain-HTTP server on a classroom network is enough", async ({ playwright }) => {
  const port = await freePort();
  const server = spawn(python, ["-m", "http.server", port, "-d", "dist", "-b", "127.0.0.1"], {
    stdio: "ignore",
  });
  const browser = await playwright.chromium.launch({
    args: ["--host-resolver-rules=MAP teacher.test 127.0.0.1", "--no-proxy-server"],
  });
  try {
    const page = await browser.newPage({ serviceWorkers: "allow" });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await expect(() => page.goto(`http://teacher.test:${port}/`)).toPass();
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await drawAndRetrain(page);
    await visitEveryView(page);
    await expect(page.getByTestId("offline")).toHaveText("");
    expect(errors).toEqual([]);
  } finally {
    server.kill();
    await browser.close();
  }
});

test.describe("after one visit", () => {
  test.use({ serviceWorkers: "allow" });

  test("it works with the server gone, and can be installed", async ({ page, context, host }) => {
    host.headers = { "cache-control": "max-age=600" }; // as GitHub Pages sends
    await open(page, "view=digits");
    expect(host.asked).not.toContain("/service-worker.js");
    await stored(page);
    const large = host.asked.filter((path) => LARGE.test(path)).sort();
    const all = readdirSync("dist/assets").map((name) => `/assets/${name}`);
    expect(large).toEqual(all.filter((path) => LARGE.test(path) && !/mnist/.test(path)).sort());
    expect(host.asked).not.toContain(`/${ONE_FILE}`);

    const tools = await context.newCDPSession(page);
    const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

    await Promise.all([page.waitForRequest(/mnist-/), page.goto("./#data=mnist")]);
    await page.getByRole("button", { name: "Stop" }).click();
    const mnist = all.find((path) => /mnist/.test(path));
    await expect
      .poll(() => page.evaluate(async (url) => !!(await caches.match(url)), mnist))
      .toBe(true);

    await tools.send("Network.clearBrowserCache");
    host.stop();
    await context.setOffline(true);
    await page.goto("./?from=course-page");
    await drawAndRetrain(page);
    await visitEveryView(page);
    await stored(page);
  });

  test("a broken download recovers, and an update waits its turn", async ({
    page,
    context,
    host,
  }) => {
    test.slow();
    const version = (tab) =>
      tab.evaluate(() => getComputedStyle(document.body).getPropertyValue("--version"));
    const cached = (folder) =>
      page.evaluate(async (name) => {
        const keys = await (await caches.open(name)).keys();
        return keys.map(({ url }) => url);
      }, `logit-lab ${host.url}${folder}`);

    await test.step("with no cache headers, only the broken file comes twice", async () => {
      host.broken = /openpyxl/;
      await open(page);
      await stored(page, "interrupted");
      host.broken = null;
      await context.setOffline(true);
      await context.setOffline(false);
      await stored(page);
      const again = host.asked.filter(
        (path, at) => LARGE.test(path) && host.asked.indexOf(path) < at,
      );
      expect(again).toEqual([expect.stringContaining("openpyxl")]);
    });

    const neighbour = await context.newPage();
    await neighbour.goto("./other-class/");
    await stored(neighbour);
    await neighbour.close();
    const neighbours = await cached("other-class/");
    expect(neighbours.length).toBeGreaterThan(15);

    await test.step("an update that the server has only half of is refused", async () => {
      host.publishUpdate();
      delete host.changed["/index.html"];
      const outcome = await page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((changed) => installing.addEventListener("statechange", changed));
        return installing.state;
      });
      expect(outcome).toBe("redundant");
    });

    await test.step("the new version waits while another tab is at work", async () => {
      await draw(page, SHAPES[4]);
      host.publishUpdate();
      host.asked = [];
      const second = await context.newPage();
      await open(second);
      await second.getByTestId("update").click();
      await expect(second.getByTestId("notice")).toContainText("another tab");
      await expect(page.getByTestId("prediction")).toHaveText("4");
      expect([await version(page), await version(second)]).toEqual(["", ""]);
      await second.close();
    });

    await test.step("then it replaces the old one whole, and nothing else", async () => {
      await Promise.all([page.waitForEvent("load"), page.getByTestId("update").click()]);
      await state(page, "ready");
      expect(await version(page)).toBe("2");
      expect(host.asked.filter((path) => LARGE.test(path))).toEqual([]);
      expect(await cached("")).toHaveLength(neighbours.length);
      expect(await cached("other-class/")).toEqual(neighbours);
    });
  });
});
