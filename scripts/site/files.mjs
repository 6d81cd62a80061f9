// The large files, which web/runtime/files.ts hands to the worker. The worker's script is one of them.
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, normalizePath } from "vite";
import { root } from "../setup.mjs";

export const folder = join(root, "build", "assets");
export const fileNames = () => readdirSync(folder).sort();

/** A classic script: Chromium starts no module from a blob on file:// or in an opaque origin. */
async function buildWorker() {
  const { output } = await build({
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    define: { "import.meta": "{}" },
    build: {
      write: false,
      modulePreload: false,
      chunkSizeWarningLimit: 1500,
      rolldownOptions: {
        input: join(root, "web", "runtime", "worker.ts"),
        // Pyodide imports these only under Node, and the checks are about branches never taken here.
        external: [/^node:/, "ws"],
        checks: { eval: false, commonJsVariableInEsm: false },
        output: {
          format: "iife",
          strict: true,
          // Pyodide refuses to start where importScripts works, though it has nothing to import.
          intro: "self.importScripts = undefined;",
        },
      },
    },
  });
  writeFileSync(join(folder, "worker.js"), output[0].code);
}

/** The module `virtual:files`: each file's size and address. */
export const files = () => ({
  name: "files",
  buildStart: buildWorker,
  resolveId: (id) => (id === "virtual:files" ? `\0${id}` : null),
  load(id) {
    if (id !== "\0virtual:files") return null;
    const paths = fileNames().map((name) => [name, normalizePath(join(folder, name))]);
    const imports = paths.map(
      ([, path], i) => `import url${i} from ${JSON.stringify(`${path}?url`)};`,
    );
    const entries = paths.map(
      ([name, path], i) => `"${name}": { size: ${statSync(path).size}, url: url${i} }`,
    );
    return `${imports.join("\n")}\nexport default { ${entries} };`;
  },
});
