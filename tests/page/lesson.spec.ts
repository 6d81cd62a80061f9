/** Takes the lesson as a student would, and holds each claim of its text to the page's numbers. */
import { csv, draw, expect, expectAccessible, open, SHAPES, state, test, value } from "./lab";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const link = (page, name) => page.getByRole("link", { name, exact: true });
const follow = (page, hash) => page.evaluate((to) => location.assign(`#${to}`), hash);
const says = (page, words) => expect(page.getByTestId("explanation")).toContainText(words);
const sum = (numbers) => numbers.reduce((a, b) => a + b);
const inPercent = async (page, id) => Math.round(100 * (await value(page, id)));

const bars = (page) =>
  page
    .getByTestId("bars")
    .locator("button")
    .evaluateAll((all) => all.map((bar) => Number(bar.dataset.value)));

/** Predicts, waits for the run, and opens the explanation. */
async function predict(page, choice, verdict = "You were right.") {
  await expect(button(page, "Lock it in and find out")).toBeDisabled();
  await expect(page.locator(".stage, .explanation")).toHaveCount(0);
  await page.getByRole("radio", { name: choice }).check();
  await button(page, "Lock it in and find out").click();
  await state(page, "ready");
  await button(page, "Explain what happened").click();
  await expect(page.getByRole("heading", { name: verdict })).toBeFocused();
  await expect(page.getByTestId("altered")).toHaveCount(0);
}

async function vary(page) {
  await page.getByTestId("vary").click();
  await expect(page.getByTestId("altered")).toBeVisible();
  await state(page, "ready");
}

/** Moves to a place on the plot, given in shares of its size. */
async function hover(page, across, down) {
  const { x, y, width, height } = await page.getByTestId("plane").boundingBox();
  await page.mouse.move(x + across * width, y + down * height);
}

/** Bounded on both sides, because the reading of the place before lingers for a moment. */
async function expectAdmission(page, place, low, high) {
  await hover(page, ...place);
  await expect(async () => {
    const reading = await page.getByTestId("reading").textContent();
    const chance = Number(reading.match(/Admitted\s+([\d.]+)/)[1]);
    expect(chance).toBeGreaterThanOrEqual(low);
    expect(chance).toBeLessThanOrEqual(high);
  }).toPass({ timeout: 30_000 });
}

/** How orange (above 0) or blue (below 0) a picture of weights is at a pixel. */
const warmth = (page, digit, column, row) =>
  page
    .getByTestId("weights")
    .locator("canvas")
    .nth(digit)
    .evaluate(
      (canvas, [x, y]) => {
        const side = canvas.width / 20;
        const [red, , blue] = canvas.getContext("2d").getImageData(x * side, y * side, 1, 1).data;
        return red - blue;
      },
      [column, row],
    );

async function drawing(page) {
  await predict(page, "A probability for each");
  await draw(page, SHAPES[7]);
  await expect(page.getByTestId("prediction")).toHaveText("7");
  expect((await bars(page)).filter((p) => p > 0 && p < 1)).toHaveLength(10);

  await page.getByTestId("clear").click();
  await page.getByLabel("Centre and resize", { exact: true }).uncheck();
  await draw(page, SHAPES[7], { left: 0.02, top: 0.02, size: 0.35 });
  await expect(page.getByTestId("confidence")).toBeVisible();
  await expect(page.getByTestId("prediction")).not.toHaveText("7");
}

async function line(page) {
  await predict(page, /^100%/, "Not this time.");
  await says(page, /not a pass mark.*The answer: 50%/);
  await expectAdmission(page, [0.15, 0.85], 0, 0.1);
  await expectAdmission(page, [0.92, 0.08], 99.9, 100);

  // The boundary is the only dark stroke in the row.
  const across = await page.getByTestId("plane").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 1);
    const light = Array.from({ length: canvas.width }, (_, x) =>
      x < canvas.width / 4 || data[4 * x + 3] < 200
        ? 255
        : Math.max(...data.slice(4 * x, 4 * x + 3)),
    );
    return (light.indexOf(Math.min(...light)) + 0.5) / canvas.width;
  });
  await expectAdmission(page, [across, 0.5], 47, 53);

  await button(page, "Rejected").click();
  for (const across of [0.9, 0.94, 0.98]) {
    await hover(page, across, 0.02);
    await page.mouse.down();
    await page.mouse.up();
  }
  await expect(page.getByTestId("altered")).toBeVisible();
  await state(page, "ready");
  await expectAdmission(page, [0.15, 0.85], 1, 40);
  await expectAdmission(page, [0.92, 0.08], 60, 99.5);
}

async function descent(page) {
  const costs = async () => (await csv(page.locator(".panel-fit"))).map(([, cost]) => cost);
  const drops = (all) => all.slice(1).map((cost, step) => all[step] - cost);
  await predict(page, "falls fast at first");
  await expect(page.locator(".job")).toContainText("100 points, tested");
  const calm = await costs();
  expect(calm).toHaveLength(101);
  await says(page, `starts at ${calm[0].toFixed(2)}`);
  await says(page, `after 100 steps it is about ${calm[100].toFixed(2)}`);
  expect(calm[10]).toBeLessThan(calm[0] / 2);
  expect(Math.min(...drops(calm))).toBeGreaterThan(0);
  expect(Math.min(...drops(drops(calm)))).toBeGreaterThan(0);

  await vary(page);
  const wild = await costs();
  expect(drops(wild).filter((drop) => drop < 0).length).toBeGreaterThan(10);
  expect(wild.at(-1)).toBeGreaterThan(calm[100]);
}

async function overfitting(page) {
  await predict(page, "λ = 1:");
  const [none, light, heavy] = await page
    .getByTestId("compared")
    .evaluateAll((all) =>
      all.map((one) =>
        [...one.querySelectorAll("dd")].map((dd) => Number.parseFloat(dd.textContent)),
      ),
    );
  await says(page, `${none[0]}% in training, but under 70%`);
  expect(none[1]).toBeLessThan(Math.min(70, heavy[1]));
  await says(page, "about 70% on both");
  for (const score of heavy.slice(0, 2)) expect(Math.abs(score - 70)).toBeLessThan(5);
  await says(page, `scores ${Math.round(light[1])}% on the test`);
  expect(light[1]).toBeGreaterThan(heavy[1]);
  expect(none[0] > light[0] && light[0] > heavy[0]).toBe(true);

  await vary(page);
  await expect(page.getByTestId("lambda-slider")).toBeVisible();
  expect(await value(page, "train-accuracy")).toBe(1);
}

async function tenClassifiers(page) {
  await predict(page, "against a 0");
  await says(page, "orange ring with a blue middle");
  expect(await warmth(page, 0, 10, 10)).toBeLessThan(-50);
  for (const [column, row] of [
    [5, 11],
    [15, 9],
    [11, 5],
    [8, 15],
  ]) {
    expect(await warmth(page, 0, column, row)).toBeGreaterThan(20);
  }
  expect(await warmth(page, 1, 10, 10)).toBeGreaterThan(50);

  await draw(page, SHAPES[0]);
  await expect.poll(async () => (await bars(page))[0]).toBeGreaterThan(0.6);
  const [before] = await bars(page);
  await draw(page, [SHAPES[1][0]], { left: 0.35, top: 0.35, size: 0.3 });
  await expect.poll(async () => (await bars(page))[0]).toBeLessThan(before - 0.2);
}

async function softmax(page) {
  await predict(page, "Exactly 100%");
  await draw(page, [...SHAPES[4], SHAPES[7][0].slice(0, 2)]);
  await expect(page.getByTestId("total")).toHaveText("100.0%");
  expect(sum(await bars(page))).toBeCloseTo(1, 6);
  await vary(page);
  await expect.poll(async () => Math.abs(sum(await bars(page)) - 1)).toBeGreaterThan(0.02);
  await expect(page.getByTestId("total")).not.toHaveText("100.0%");
}

async function choosing(page) {
  async function sweep() {
    const rows = await csv(page.getByTestId("sweep-accuracy"));
    const best = await value(page, "sweep-best");
    const [, train, validation] = rows.find(([lambda]) => lambda === best);
    return { rows, best, train, validation };
  }
  await predict(page, "One of the smallest");
  const few = await sweep();
  expect(few.rows).toHaveLength(13);
  expect(few.rows.slice(0, 3).map(([, train]) => train)).toEqual([1, 1, 1]);
  expect(few.train).toBeLessThan(1);
  await says(page, `picks λ = ${few.best}, with about ${Math.round(100 * few.validation)}%`);
  await says(page, `once: about ${await inPercent(page, "test-accuracy")}%`);

  await vary(page);
  const more = await sweep();
  expect(more.validation).toBeGreaterThan(few.validation);
  expect(more.train - more.validation).toBeLessThan(few.train - few.validation);
}

async function features(page) {
  await predict(page, /^About 1$/);
  const edges = await inPercent(page, "test-accuracy");
  await vary(page);
  await says(page, `from about ${await inPercent(page, "test-accuracy")}% to about ${edges}%`);
  for (const lambda of ["0.1", "3", "30"]) {
    await page.getByTestId("lambda").fill(lambda);
    await page.getByTestId("retrain").click();
    await state(page, "ready");
    expect(await value(page, "test-accuracy")).toBeLessThan(0.92);
  }
}

test("every step shows what its text claims", async ({ page }) => {
  test.slow();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, "view=lesson");
  await link(page, "Start the lesson").click();
  const steps = [drawing, line, descent, overfitting, tenClassifiers, softmax, choosing, features];
  for (const step of steps) {
    await test.step(step.name, () => step(page));
    await link(page, step === features ? "Finish the lesson" : "Next step").click();
  }
  await expect(page.locator("main")).toContainText("You got 7 of 8 predictions right");
  await expectAccessible(page);
});

test("the place and the predictions are kept, and the handouts print", async ({ page }) => {
  const stored = '{"version":1,"predictions":{"overfit":{"choice":"a","explained":true}}}';
  await page.addInitScript((sample) => {
    localStorage["logitlab:lesson"] ??= sample;
  }, stored);
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, "view=lesson&step=4");
  await expect(page.getByTestId("compared")).toHaveCount(3);
  await says(page, "Not this time.");
  await expectAccessible(page);

  await follow(page, "view=lesson&step=2");
  await expect(page.locator(".question svg path")).toHaveCount(102);
  await expectAccessible(page);
  await page.getByRole("radio").first().press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Now look" })).toBeFocused();
  await page.reload();
  await expect(page.getByTestId("predicted")).toContainText("50%");
  await state(page, "ready");
  await page.goBack();
  await expect(page.getByTestId("compared")).toHaveCount(3);

  await button(page, "中文").click();
  await link(page, "手写数字").click();
  await link(page, "课程").click();
  await says(page, "这叫过拟合");
  await expect(page.getByTestId("altered")).toHaveCount(0);

  await follow(page, "view=lesson&step=9");
  await expect(page.getByTestId("notice")).toContainText("step cannot be “9”");
  await button(page, "Dismiss").click();
  await button(page, "Forget my predictions").click();
  await expect(link(page, "Start the lesson")).toBeVisible();

  await link(page, "Notes for the teacher").click();
  await expect(page.getByTestId("key").nth(3)).toHaveText("λ = 1: a light penalty");
  await expect(page.locator("main")).not.toContainText(/undefined|\{/);
  await expectAccessible(page);
  await follow(page, "view=lesson&show=worksheet&lang=zh");
  await expect(page.locator(".boxes li")).toHaveCount(24);
  await expectAccessible(page);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("banner")).toBeHidden();
});
