// The large files, which web/runtime/files.ts hands to the worker. The worker's script is one of them.
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build, normalizePath } from "vite";
import { root } from "../setup.mjs";

const folder = join(root, "build", "assets");
export const largeFiles = () =>
  readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));

/** A classic script: Chromium starts no module from a blob on file:// or in an opaque origin. */
async function buildWorker(target) {
  const { output } = await build({
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    define: { "import.meta": "{}" },
    build: {
      target,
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
          // Not an Error: to trace its stack, V8 may parse the whole script again.
          intro: "self.importScripts = () => { throw 0 };",
        },
      },
    },
  });
  writeFileSync(join(folder, "worker.js"), output[0].code);
}

export function worker() {
  return {
    name: "worker",
    buildStart() {
      return buildWorker(this.environment.config.build.target);
    },
  };
}

/** The module `virtual:files`: each file's size and, on the site, its address. */
export const listing = (paths, { withAddresses }) => ({
  name: "listing",
  resolveId: (id) => (id === "virtual:files" ? `\0${id}` : null),
  load(id) {
    if (id !== "\0virtual:files") return null;
    const lines = paths().map((path, index) => {
      const address = withAddresses
        ? `import url${index} from ${JSON.stringify(`${normalizePath(path)}?url`)}`
        : `const url${index} = ""`;
      return `${address}; files["${basename(path)}"] = { size: ${statSync(path).size}, url: url${index} };`;
    });
    return `const files = {};\n${lines.join("\n")}\nexport default files;`;
  },
});
