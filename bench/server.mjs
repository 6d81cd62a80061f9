// Serves the built site as GitHub Pages does, and beside it a stock Pyodide page to compare with.
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
const FOLDERS = { lab: "dist", pyodide: "node_modules/pyodide", wheels: "build/wheels" };

const wheel = (name) => `/wheels/${readdirSync("build/wheels").find((w) => w.startsWith(name))}`;
const stock = () => `<script type="module">
  import { loadPyodide } from "/pyodide/pyodide.mjs";
  const pyodide = await loadPyodide();
  await pyodide.loadPackage(location.origin + "${wheel("micropip")}");
  await pyodide.pyimport("micropip").install(location.origin + "${wheel("numpy")}");
  pyodide.runPython("import numpy");
  Object.assign(window, { pyodide, readyAt: performance.now() });
</script>`;

/** `sent` lists each response's path and gzipped size. */
export async function serve() {
  const packed = new Map([["/stock.html", gzipSync(stock())]]);
  const sent = [];
  const server = createServer(({ url }, response) => {
    const [, folder, ...rest] = url.split("/");
    try {
      if (!packed.has(url))
        packed.set(url, gzipSync(readFileSync([FOLDERS[folder], ...rest].join("/"))));
    } catch {
      return response.writeHead(404).end();
    }
    sent.push({ url, bytes: packed.get(url).length, at: Date.now() });
    response.writeHead(200, {
      "content-type": TYPES[extname(url)] ?? "application/octet-stream",
      "content-encoding": "gzip",
      "cache-control": "max-age=600",
    });
    response.end(packed.get(url));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { origin: `http://127.0.0.1:${server.address().port}`, sent, close: () => server.close() };
}
