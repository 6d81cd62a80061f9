import { defineConfig } from "vite";
import { files } from "./scripts/site/files.mjs";

export default defineConfig({
  root: "web",
  base: "./",
  plugins: [files()],
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
  },
});
