// Writes logitlab-offline.html: the same page, with its code and its files inside it.
import { readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { build } from "vite";
import { chartLocale } from "./chart-locale.mjs";
import { largeFiles, listing } from "./files.mjs";
import { secured, source } from "./html.mjs";

export const ONE_FILE = "logitlab-offline.html";

/** A block that the browser passes over, until web/offline/embedded.ts asks for it. */
async function embed(path) {
  const packed = await promisify(gzip)(await readFile(path));
  return `<script type="text/plain" id="${basename(path)}">${packed.toString("base64")}</script>\n`;
}

async function bundlePage({ root, build: { target } }, paths) {
  const { output } = await build({
    configFile: false,
    root,
    logLevel: "warn",
    define: { ONE_FILE: true },
    plugins: [listing(() => paths, { withAddresses: false }), chartLocale()],
    build: {
      target,
      write: false,
      modulePreload: false,
      cssCodeSplit: false,
      assetsInlineLimit: () => true,
      chunkSizeWarningLimit: 1500,
      rolldownOptions: { input: join(root, "main.tsx"), output: { codeSplitting: false } },
    },
  });
  const [script, style, ...others] = output;
  if (others.length) throw new Error(`${others[0].fileName} cannot go into ${ONE_FILE}`);
  // Even in a string, these would change where the browser takes the script to end.
  return { script: script.code.replace(/<(?=\/script|!--)/gi, "\\x3C"), style: style.source };
}

export function oneFile() {
  let config;
  return {
    name: "one-file",
    configResolved(resolved) {
      config = resolved;
    },
    async writeBundle({ dir }) {
      const paths = largeFiles().filter((path) => basename(path) !== "mnist.npz");
      paths.push(join(dir, "licences.txt"));
      const [code, ...blocks] = await Promise.all([bundlePage(config, paths), ...paths.map(embed)]);
      const icon = `data:image/svg+xml,${encodeURIComponent(source("web/public/icon.svg"))}`;
      const page = source("web/index.html")
        .replace(/<!-- site -->.*?<!-- \/site -->/gs, "")
        .replace("./icon.svg", icon);
      // The files come last, so that the page is drawn while they are still being read.
      const [top, end] = page.split(/(?=<\/body>)/);
      await writeFile(join(dir, ONE_FILE), secured(top, code) + blocks.join("") + end);
    },
  };
}
