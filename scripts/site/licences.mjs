// Writes licences.txt: NOTICES.md, then the licence of each wheel and npm package that is shipped.
import { source } from "./html.mjs";

const LIST = "licences.json";

export const licences = () => ({
  name: "licences",
  config: () => ({ build: { license: { fileName: LIST } } }),
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const works = [
        { name: "Logit Lab", text: source("LICENSE") },
        // Vite lists the page's packages, not those of the worker alone.
        { name: "nanotar", text: source("node_modules/nanotar/LICENSE") },
        ...JSON.parse(source("build/wheel-licences.json")),
        ...JSON.parse(bundle[LIST].source),
      ];
      delete bundle[LIST];
      const rule = "=".repeat(78);
      const texts = works.map(({ name, version = "", text }) =>
        text
          ? `${rule}\n${name} ${version}\n${rule}\n\n${text}`
          : this.error(`${name}: no licence`),
      );
      // With a byte order mark, as plain servers do not say that a text file is UTF-8.
      const all = `\uFEFF${[source("NOTICES.md"), ...texts].join("\n\n")}`;
      this.emitFile({ type: "asset", fileName: "licences.txt", source: all });
    },
  },
});
