import { defineConfig } from "vite";

// Pyodide imports these only when it runs under Node.
const external = [/^node:/, "ws"];
// And these warnings are about branches of its code that the lab never takes.
const checks = { eval: false, commonJsVariableInEsm: false };

export default defineConfig({
  root: "web",
  base: "./",
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
  },
  worker: { format: "es", rolldownOptions: { external, checks } },
});
