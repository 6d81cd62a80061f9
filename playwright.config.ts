import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./scripts/chromium.mjs";

const port = Number(process.env.LOGITLAB_TEST_PORT ?? 4180);
// Under a sub-path, as on GitHub Pages.
const baseURL = `http://127.0.0.1:${port}/logit-lab/`;

export default defineConfig({
  testDir: "tests/page",
  timeout: 90_000,
  expect: { timeout: 30_000 },
  workers: 2,
  forbidOnly: !!process.env.CI,
  reporter: "list",
  use: {
    baseURL,
    viewport: { width: 1280, height: 720 },
    locale: "en-GB",
    serviceWorkers: "block",
    launchOptions: { executablePath: chromiumPath },
  },
  webServer: {
    command: `node node_modules/vite/bin/vite.js preview --host 127.0.0.1 --port ${port} --strictPort --base /logit-lab/`,
    url: baseURL,
  },
});
