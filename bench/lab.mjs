// Opens the built page for the benchmark, and runs its native peers.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { python } from "../scripts/setup.mjs";

export const PIXELS = { data: "course", features: "pixels" };

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

export async function median(measure, times = 5) {
  const values = [];
  while (values.length < times) values.push(await measure());
  return percentile(values, 0.5);
}

export const ms = (seconds) => `${Math.round(seconds * 1000)} ms`;
export const against = (ours, theirs, who) =>
  `${(theirs / ours).toFixed(1)}× ${who} (${ms(theirs)})`;
export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

export function checkGap(cost, optimum) {
  if (!(Math.abs(cost / optimum - 1) <= 1e-4))
    throw new Error(`${cost} misses the optimum, ${optimum}`);
}

/** `use` gets to call the functions of peers.py, on one thread and with OpenBLAS's best kernel. */
export async function withPeers(use) {
  const { OPENBLAS_CORETYPE: _, OPENBLAS_L2_SIZE: __, ...inherited } = process.env;
  const env = { ...inherited, PYTHONPATH: "py", LOGITLAB_DATA: "build/assets" };
  env.OPENBLAS_NUM_THREADS = env.OMP_NUM_THREADS = "1";
  const { stdin, stdout } = spawn(python, ["bench/peers.py"], { env, stdio: ["pipe", "pipe", 2] });
  const answers = createInterface(stdout)[Symbol.asyncIterator]();
  try {
    return await use(async (...call) => {
      stdin.write(`${JSON.stringify(call)}\n`);
      return JSON.parse((await answers.next()).value);
    });
  } finally {
    stdin.end();
  }
}

export const peer = (...call) => withPeers((ask) => ask(...call));

/** The median of each time that `turn` gives. Taking turns, all meet the same load on the machine. */
export async function medians(turn, times) {
  const turns = [];
  while (turns.length < times) turns.push(await turn());
  const middle = (name) =>
    percentile(
      turns.map((found) => found[name]),
      0.5,
    );
  return Object.fromEntries(Object.keys(turns[0]).map((name) => [name, middle(name)]));
}

export const ready = (page) => page.waitForSelector("[data-testid=app][data-state=ready]");

/** `use` gets the lab in a fresh browser context, after it has done its background work. */
export async function withLab({ browser, origin, slowdown = 1, withoutNumkong }, link, use) {
  const context = await browser.newContext({ serviceWorkers: "block" });
  context.setDefaultTimeout(600_000);
  await context.addInitScript({ path: "bench/probe.js" });
  if (withoutNumkong) await context.addInitScript("probe.withoutNumkong = true");
  const page = await context.newPage();
  await page.goto(`${origin}/lab/index.html#${new URLSearchParams(link)}`);
  await ready(page);
  await page.waitForTimeout(2500 * slowdown);
  await page.waitForFunction(() => probe.unanswered.size === 0, null, { polling: 100 });
  try {
    return await use(page);
  } finally {
    await context.close();
  }
}

/** Python's memory in megabytes. It never shrinks, so this is also its peak. */
export const memory = (page) =>
  page.workers()[0].evaluate(() => Math.round(self.memory.buffer.byteLength / 1e6));

export async function choose(page, settings) {
  await page.evaluate(() => document.querySelector("details").setAttribute("open", ""));
  for (const [name, value] of Object.entries(settings)) {
    const control = page.getByTestId(name);
    await (typeof value === "number" ? control.fill(`${value}`) : control.selectOption(value));
  }
}

export const press = (page, id) =>
  page.evaluate((id) => probe.time(() => probe.find(id).click()), id);

export async function retrain(page, settings) {
  await choose(page, settings);
  return press(page, "retrain");
}

export const value = async (page, id) =>
  Number(await page.getByTestId(id).getAttribute("data-value"));
