// How long training takes in the page, beside its peers.
import { writeFileSync } from "node:fs";
import {
  against,
  checkGap,
  median,
  memory,
  ms,
  PIXELS,
  peer,
  press,
  retrain,
  row,
  value,
  withLab,
} from "./lab.mjs";

export async function retraining(site) {
  const cases = ["softmax", "sigmoid"].flatMap((model) =>
    [1.2, 0.01, 100].map((lambda) => [`${model}, λ ${lambda}`, { ...PIXELS, model, lambda }]),
  );
  for (const [name, settings] of [...cases, ["best, λ 1", { lambda: 1 }]]) {
    const central = settings.lambda === 1.2;
    const native = peer("retraining", settings, central);
    const seconds = await withLab(site, { ...settings, lambda: 900 }, (page) =>
      median(async () => {
        await retrain(page, { lambda: 900 });
        const seconds = await retrain(page, { lambda: settings.lambda });
        checkGap(await value(page, "cost"), native.optimum);
        return seconds;
      }, 7),
    );
    const versus = (ours) => against(ours, native.default, "scikit-learn's default");
    const fastest = central
      ? `; ${against(seconds, native.fastest[1], `its ${native.fastest[0]}`)}`
      : "";
    row(`Retrain: ${name}`, ms(seconds), versus(seconds) + fastest);
    if (!central) continue;

    const first = await median(() => withLab(site, {}, (page) => retrain(page, settings)), 3);
    row(`First fit, with all preparation: ${name}`, ms(first), versus(first));
    checkGap(native.libraryCost, native.optimum);
    row(`The library under CPython: ${name}`, ms(native.library), versus(native.library));
  }
}

const PLAIN_STEPS = 300;
const PLAIN_LOOPS = `
import time, numpy as np
X, y = np.random.default_rng(0).random((5000, 401)), np.arange(5000) // 500
def one_vs_all(steps):
    start = time.perf_counter()
    for digit in range(10):
        theta, target = np.zeros(401), (y == digit).astype(float)
        for _ in range(steps):
            errors = 1 / (1 + np.exp(-(X @ theta))) - target
            theta -= 0.001 * (X.T @ errors + np.r_[0, theta[1:]]) / 5000
    return time.perf_counter() - start
one_vs_all(5)
one_vs_all(${PLAIN_STEPS})`;

/** The plain loops' time depends on the shapes alone, and is scaled up from fewer steps. */
export async function course(site) {
  const stock = await site.browser.newPage();
  await stock.goto(`${site.origin}/stock.html`);
  await stock.waitForFunction(() => window.pyodide);
  const plain =
    ((await stock.evaluate((code) => pyodide.runPython(code), PLAIN_LOOPS)) * 10_000) / PLAIN_STEPS;
  await stock.close();

  await withLab(site, { preset: "course-ova", steps: 1 }, async (page) => {
    const seconds = await retrain(page, { steps: 10_000 });
    const found = [await value(page, "train-accuracy"), await value(page, "test-accuracy")];
    if (found.join() !== "0.9312,0.9046") throw new Error(`course-ova gave ${found}`);
    row("`course-ova`, 10,000 steps", ms(seconds), against(seconds, plain, "the plain loops"));
  });
}

export async function mnist(site) {
  for (const features of ["edges", "pixels"]) {
    await withLab(site, {}, async (page) => {
      const time = (data) =>
        median(async () => {
          await retrain(page, { data, features, lambda: 900 });
          return retrain(page, { lambda: 1 });
        }, 3);
      const [small, large] = [await time("course"), await time("mnist")];
      const accuracy = (100 * (await value(page, "test-accuracy"))).toFixed(2);
      const ratio = `${(large / small).toFixed(1)}× the time for 5,000`;
      row(
        `Retrain: 60,000 digits, ${features}`,
        ms(large),
        `${ratio}; ${await memory(page)} MB; ${accuracy}% on test`,
      );
    });
  }
}

export async function sweep(site) {
  const native = peer("sweep", PIXELS);
  await withLab(site, { view: "regularisation", ...PIXELS, size: 5000 }, async (page) => {
    const seconds = await median(() => press(page, "sweep"), 3);
    const { points } = await page.evaluate(
      () => probe.answers.findLast((a) => a?.result?.best).result,
    );
    for (const [index, point] of points.entries())
      checkGap(point.train.loss + point.penalty, native.optima[index]);
    row(
      "Sweep of 13 λ",
      ms(seconds),
      against(seconds, native.seconds, "scikit-learn's warm-started path"),
    );
  });
}

export async function tables(site) {
  for (const rows of [100_000, 200]) {
    const path = `build/table-${rows}.csv`;
    writeFileSync(path, noisyTable(rows, 20));
    const native = peer("table", path);
    const once = () =>
      withLab(site, { view: "data" }, async (page) => {
        await page.evaluate(() => {
          const shown = () =>
            probe.find("train-accuracy")?.dataset.value && probe.state() === "ready";
          const picked = new Promise((resolve) => addEventListener("change", resolve, true));
          probe.seconds = Promise.all([picked, probe.until(shown).then(probe.painted)]).then(
            ([event]) => (performance.now() - event.timeStamp) / 1000,
          );
        });
        await page.getByTestId("file").setInputFiles(path);
        return page.evaluate(() => probe.seconds);
      });
    const seconds = await median(once, 3);
    const ratio = `${(seconds / native).toFixed(1)}× the time of pandas and scikit-learn (${ms(native)})`;
    row(`Read and train a ${rows.toLocaleString("en")} × 20 CSV`, ms(seconds), ratio);
  }
}

function noisyTable(rows, columns) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647 - 0.5;
  };
  const lines = Array.from({ length: rows }, () => {
    const x = Array.from({ length: columns }, () => 10 * random());
    const label = x[0] - x[1] + x[2] / 2 + 10 * random() > 0 ? "yes" : "no";
    return [...x.map((number) => number.toFixed(4)), label].join();
  });
  const header = [...Array.from({ length: columns }, (_, i) => `x${i}`), "label"].join();
  return [header, ...lines].join("\n");
}
