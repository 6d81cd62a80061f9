// npm run bench -- [NAME…] [--throttle] [--built]: prints the rows of docs/performance.md.
import { python, run, setup } from "../scripts/setup.mjs";

const options = process.argv.slice(2);
if (!options.includes("--built")) {
  setup();
  run(python, ["build_assets.py"]);
}

const { chromium } = await import("@playwright/test");
const { chromiumPath } = await import("../scripts/chromium.mjs");
const { serve } = await import("./server.mjs");
const modules = ["./training.mjs", "./feel.mjs", "./handwriting.mjs"];
const parts = Object.assign({}, ...(await Promise.all(modules.map((path) => import(path)))));

const named = options.filter((option) => !option.startsWith("--"));
const unknown = named.find((name) => !(name in parts));
if (unknown)
  throw new Error(`No benchmark "${unknown}". There are: ${Object.keys(parts).join(", ")}`);

const server = await serve();
const launched = await chromium.launchServer({ executablePath: chromiumPath });
const browser = await chromium.connect(launched.wsEndpoint());
const slowdown = options.includes("--throttle") ? 4 : 1;
const release = slowdown > 1 ? throttle(launched.process().pid) : () => {};
try {
  for (const name of named.length ? named : Object.keys(parts)) {
    await parts[name]({ ...server, browser, slowdown });
  }
} finally {
  release();
  await launched.close();
  server.close();
}

/** Halts the whole browser for 6 ms of every 8, so that its workers are slowed too. */
function throttle(pid) {
  let tick = 0;
  const timer = setInterval(() => process.kill(-pid, tick++ % 4 ? "SIGSTOP" : "SIGCONT"), 2);
  return () => {
    clearInterval(timer);
    process.kill(-pid, "SIGCONT");
  };
}
