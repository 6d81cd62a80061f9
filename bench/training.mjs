// How long training takes in the page, beside its peers.
import { writeFileSync } from "node:fs";
import {
  against,
  checkGap,
  median,
  medians,
  memory,
  ms,
  PIXELS,
  peer,
  press,
  retrain,
  row,
  value,
  withLab,
  withPeers,
} from "./lab.mjs";

const MODELS = ["softmax", "sigmoid"];
const pixels = (lambda) =>
  MODELS.map((model) => [`${model}, λ ${lambda}`, { ...PIXELS, model, lambda }]);
const versus = (ours, native) => against(ours, native.default, "scikit-learn's default");

/** Times retrains from λ 900 in turns with the peers, which `ask` has made ready. */
const race = (site, settings, ask, optimum) =>
  withLab(site, { ...settings, lambda: 900 }, (page) =>
    medians(async () => {
      await retrain(page, { lambda: 900 });
      const lab = await retrain(page, { lambda: settings.lambda });
      checkGap(await value(page, "cost"), optimum);
      return { lab, ...(await ask("turn")) };
    }, 11),
  );

export async function retraining(site) {
  for (const [name, settings] of pixels(1.2)) {
    await withPeers(async (ask) => {
      const { optimum, libraryCost } = await ask("retraining", settings, true);
      const { lab, library, ...native } = await race(site, settings, ask, optimum);
      const [solver, least] = Object.entries(native).sort((a, b) => a[1] - b[1])[0];
      const fastest = against(lab, least, `its ${solver}`);
      row(`Retrain: ${name}`, ms(lab), `${versus(lab, native)}; ${fastest}`);
      checkGap(libraryCost, optimum);
      row(`The library under CPython: ${name}`, ms(library), versus(library, native));

      const once = async (page) => ({ lab: await retrain(page, settings), ...(await ask("turn")) });
      const first = await medians(() => withLab(site, {}, once), 5);
      row(`First fit, with all preparation: ${name}`, ms(first.lab), versus(first.lab, first));

      const plain = await race({ ...site, withoutNumkong: true }, settings, ask, optimum);
      row(`Retrain without NumKong: ${name}`, ms(plain.lab), versus(plain.lab, plain));
    });
  }
}

export async function lambdas(site) {
  const others = {
    "best, λ 1": { lambda: 1 },
    "standardised pixels, λ 1": { ...PIXELS, scale: "standard", lambda: 1 },
  };
  for (const [name, settings] of [...pixels(0.01), ...pixels(100), ...Object.entries(others)]) {
    await withPeers(async (ask) => {
      const { optimum } = await ask("retraining", settings, false);
      const times = await race(site, settings, ask, optimum);
      row(`Retrain: ${name}`, ms(times.lab), versus(times.lab, times));
    });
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
  const plain = async () =>
    ((await stock.evaluate((code) => pyodide.runPython(code), PLAIN_LOOPS)) * 10_000) / PLAIN_STEPS;

  await withLab(site, { preset: "course-ova", steps: 1 }, async (page) => {
    const before = await plain();
    const seconds = await retrain(page, { steps: 10_000 });
    const least = Math.min(before, await plain());
    const found = [await value(page, "train-accuracy"), await value(page, "test-accuracy")];
    if (found.join() !== "0.9312,0.9046") throw new Error(`course-ova gave ${found}`);
    row("`course-ova`, 10,000 steps", ms(seconds), against(seconds, least, "the plain loops"));
  });
  await stock.close();
}

export async function mnist(site) {
  for (const features of ["edges", "pixels"]) {
    await withLab(site, {}, async (page) => {
      const time = async (tab, data) => {
        await retrain(tab, { data, features, lambda: 900 });
        return retrain(tab, { lambda: 1 });
      };
      await time(page, "course"); // so that its memory is counted too
      const { small, large } = await withLab(site, {}, (other) =>
        medians(
          async () => ({ small: await time(other, "course"), large: await time(page, "mnist") }),
          5,
        ),
      );
      checkGap(
        await value(page, "cost"),
        await peer("optimum", { data: "mnist", features, lambda: 1 }),
      );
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
  const native = await peer("sweep", PIXELS);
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
    const native = await peer("table", path);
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
