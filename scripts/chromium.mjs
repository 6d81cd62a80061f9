import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const folders = (process.env.PATH ?? "").split(delimiter);

export const onPath = (...names) =>
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);

/** $LOGITLAB_CHROMIUM, or one on the PATH. With neither, Playwright uses its own. */
export const chromiumPath = process.env.LOGITLAB_CHROMIUM || onPath(...names);
