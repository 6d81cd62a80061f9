import {
  csv,
  downloaded,
  draw,
  expect,
  expectAccessible,
  open,
  SHAPES,
  state,
  test,
  value,
} from "./lab";

const follow = (page, link) => page.evaluate((hash) => location.assign(`#${hash}`), link);
const frames = (page) => page.getByTestId("lambda-choices").locator("button:enabled");

test("the sweep finds the optima, chooses on validation, and hands a λ to the pad", async ({
  page,
}) => {
  await page.goto("./#view=regularisation");
  await page.getByTestId("pause").click({ timeout: 60_000 });
  await state(page, "paused");
  await expect(page.getByTestId("test-accuracy")).toHaveCount(0);
  await page.getByTestId("resume").click();
  await state(page, "ready");
  await expect(frames(page)).toHaveCount(13);
  expect(page.url()).not.toContain("pixels");

  const [accuracy, loss] = [
    await csv(page.getByTestId("sweep-accuracy")),
    await csv(page.getByTestId("sweep-loss")),
  ];
  const [lambda, trainLoss, , penalty] = loss[6];
  expect(lambda).toBe(1);
  expect((trainLoss + penalty) / 0.2136225633).toBeCloseTo(1, 4);
  const film = await csv(page.locator(".film-controls"));
  const [first, last] = [film[0], film[12]].map(([, ...weights]) => Math.hypot(...weights));
  expect([film[12][0], film[12].length, first > 10 * last]).toEqual([1000, 401, true]);
  const png = await downloaded(page, page.locator(".film-controls").getByText("PNG"));
  expect(png.length).toBeGreaterThan(20_000); // a blank one is far smaller
  const best = await value(page, "sweep-best");
  expect(accuracy.find((row) => row[0] === best)[2]).toBe(Math.max(...accuracy.map((r) => r[2])));
  const testAccuracy = await value(page, "test-accuracy");
  await expectAccessible(page);

  const plot = page.getByTestId("sweep-accuracy").locator(".u-over");
  await plot.click({ position: { x: 2, y: 60 } });
  await expect(page).toHaveURL(/lambda=0\.001/);
  await page.getByRole("button", { name: `Take λ = ${best} Validation` }).press("Enter");
  const trainAccuracy = await value(page, "sweep-taken");
  await page.getByTestId("try-lambda").click();
  await expect(page.getByTestId("lambda")).toHaveValue(`${best}`);
  await expect(page.getByTestId("preset").locator(":checked")).toHaveText("Custom");
  await state(page, "ready");
  expect(await value(page, "train-accuracy")).toBeCloseTo(trainAccuracy, 2);
  expect(await value(page, "test-accuracy")).toBeCloseTo(testAccuracy, 2);
});

test("few digits overfit, the link repeats a result, and more digits cure it", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, "view=regularisation&show=sweep&size=50&seed=7");
  const first = await csv(page.getByTestId("sweep-loss"));
  expect((await csv(page.getByTestId("sweep-accuracy")))[0][1]).toBe(1);
  await expectAccessible(page);
  for (const [seed, same] of [
    ["8", false],
    ["7", true],
  ] as const) {
    await page.getByTestId("seed").fill(seed);
    await state(page, "ready");
    expect(`${await csv(page.getByTestId("sweep-loss"))}` === `${first}`).toBe(same);
  }

  await page.getByTestId("size").press("End");
  await expect(frames(page).nth(1)).toBeVisible();
  await page.getByTestId("stop").click();
  await state(page, "ready");
  expect(await frames(page).count()).toBeGreaterThan(1);
  await expect(page.getByTestId("test-accuracy")).toHaveCount(0);

  await follow(page, "view=regularisation&show=curves&lambda=1&size=12");
  await expect(page.getByTestId("notice")).toContainText("from 50 up, not “12”");
  await expect(page.getByTestId("curves-gap")).toContainText("5,000", { timeout: 60_000 });
  await page.getByRole("button", { name: "Dismiss" }).click();
  const curve = await csv(page.getByTestId("curve-accuracy"));
  expect(curve.map(([size]) => size)).toEqual([50, 100, 200, 500, 1000, 2000, 5000]);
  expect(curve[0][1] - curve[0][2]).toBeGreaterThan(0.25);
  expect(curve[6][1]).toBeCloseTo(0.9624, 2);
  expect(curve[6][2]).toBeGreaterThan(curve[0][2] + 0.15);
  await expectAccessible(page);
});

test("runs are compared and pinned, and all read the same drawing", async ({ page }) => {
  await open(page, "view=regularisation&show=compare-models&size=200&steps=100");
  const rows = page.getByTestId("runs").locator("tbody tr");
  const cost = async (row) =>
    Number(await rows.nth(row).locator("td").nth(4).getAttribute("data-value"));
  await expect(rows).toContainText([/one-vs-all.*200 course digits/, /Softmax.*200 course digits/]);
  await page.getByRole("button", { name: "Pin A" }).click();
  await page.getByTestId("pin-pad").click();
  await expect(rows).toHaveCount(3);

  await page.getByTestId("compare-solvers").click();
  await expect(rows).toContainText([/one-vs-all/, /Edge/, /optimum/, /descent.*200 course digits/]);
  await state(page, "ready");
  expect(await cost(3)).toBeGreaterThan(await cost(2));
  await draw(page, SHAPES[0]);
  await expect(page.getByTestId("run-answer")).toHaveText(["0", "0", "0", "0"]);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Pin C" }).click();
  await page.getByRole("button", { name: "Pin D" }).click();
  await page.getByTestId("lambda").fill("-1");
  await expect(page.locator(".panel-compare [role=alert]")).toContainText("negative");
  await page.getByTestId("lambda").fill("5");
  await state(page, "ready");
  await expect(page.getByTestId("run-answer")).toHaveText(Array(6).fill("0"));
  await expect(page.getByRole("button", { name: "Pin E" })).toBeDisabled();
  await page.getByRole("button", { name: "Unpin A" }).click();
  await expect(rows).toHaveCount(5);
});
