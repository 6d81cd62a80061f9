// The manifest, and the service worker with the list of files that it keeps.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { VitePWA } from "vite-plugin-pwa";
import { root } from "../setup.mjs";
import { hash } from "./html.mjs";
import { ONE_FILE } from "./one-file.mjs";

const withHashes = (entries) => ({
  manifest: entries.map((entry) => ({
    ...entry,
    integrity: hash(readFileSync(join(root, "dist", entry.url))),
  })),
});

export const installable = () =>
  VitePWA({
    strategies: "injectManifest",
    srcDir: "offline",
    filename: "service-worker.ts",
    injectRegister: false,
    includeManifestIcons: false,
    injectManifest: {
      rollupFormat: "iife",
      globPatterns: ["**"],
      globIgnores: [ONE_FILE, "manifest.webmanifest"], // the plugin lists the manifest itself
      maximumFileSizeToCacheInBytes: Number.MAX_SAFE_INTEGER,
      dontCacheBustURLsMatching: /^assets\//,
      manifestTransforms: [withHashes],
    },
    manifest: {
      name: "Logit Lab",
      short_name: "Logit Lab",
      theme_color: "#0b6b62",
      background_color: "#f6f4ee",
      icons: [192, 512].map((side) => ({
        src: `icon-${side}.png`,
        sizes: `${side}x${side}`,
        type: "image/png",
      })),
    },
  });
