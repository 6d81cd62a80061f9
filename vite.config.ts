import { defineConfig } from "vite";
import { chartLocale } from "./scripts/site/chart-locale.mjs";
import { largeFiles, listing, worker } from "./scripts/site/files.mjs";
import { security } from "./scripts/site/html.mjs";
import { installable } from "./scripts/site/installable.mjs";
import { licences } from "./scripts/site/licences.mjs";
import { oneFile } from "./scripts/site/one-file.mjs";

export default defineConfig({
  root: "web",
  base: "./",
  define: { ONE_FILE: false },
  plugins: [
    worker(),
    listing(largeFiles, { withAddresses: true }),
    chartLocale(),
    security(),
    licences(),
    oneFile(),
    installable(),
  ],
  build: {
    // The versions that web/index.html names.
    target: ["chrome112", "edge112", "firefox115", "safari16.4", "ios16.4"],
    outDir: "../dist",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
  },
});
