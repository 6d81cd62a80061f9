import {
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

const COURSE = "data=course&features=pixels";

test("reads drawings of any size and place, and explains them", async ({ page }) => {
  await open(page);
  const prediction = page.getByTestId("prediction");
  await expect(prediction).toBeEmpty();
  for (const [digit, strokes] of Object.entries(SHAPES)) {
    for (const at of [undefined, { left: 0.72, top: 0.02, size: 0.27 }]) {
      await draw(page, strokes, at);
      await expect(prediction).toHaveText(digit);
      await page.getByTestId("clear").click();
      await expect(prediction).toBeEmpty();
    }
  }

  await page.getByTestId("undo").click();
  await expect(prediction).toHaveText("7");
  await expect(page.locator(".verdict").getByRole("status")).toHaveText(/^Read as 7, >?[\d.]+%$/);
  await expect(page.getByTestId("course-answer")).toContainText("pixel model says 7");
  await page.getByTestId("bars").getByRole("button").nth(2).click();
  await expect(page.getByTestId("why")).toHaveText("Why not 2?");
  const sum = await page.getByTestId("sum").getByRole("definition").allTextContents();
  const [bias, pro, contra, score] = sum.map((text) => Number(text.replace("−", "-")));
  expect(bias + pro + contra).toBeCloseTo(score, 1);
  expect([pro > 0, contra < 0]).toEqual([true, true]);

  await page.getByLabel("Centre and resize").uncheck();
  await expect(prediction).not.toHaveText("7");
  await page.getByLabel("Centre and resize").check();

  await page.getByTestId("clear").click();
  await draw(page, [[[0.5, 0.5]]]);
  await expect(page.getByTestId("confidence")).toHaveText("Not sure");
  await expect(prediction).toBeEmpty();

  const sample = page.getByTestId("samples").getByRole("button");
  const labels = () => sample.evaluateAll((all) => all.map((button) => button.title).join());
  await expect(sample).toHaveCount(100);
  await sample.first().focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(prediction).toHaveText((await sample.nth(10).getAttribute("title")).at(-1));
  const before = await labels();
  await page.getByRole("button", { name: "Shuffle" }).click();
  await expect.poll(labels).not.toBe(before);
});

test("retrains to the course's optima, and keeps the last good model", async ({ page }) => {
  await open(page, `${COURSE}&lambda=100`);
  expect(await value(page, "cost")).toBeCloseTo(0.7924339944, 4);
  const retrain = async (lambda) => {
    await page.getByTestId("lambda").fill(lambda);
    await page.getByTestId("retrain").click();
  };

  await retrain("0.01");
  await retrain("1");
  await state(page, "ready");
  expect(await value(page, "cost")).toBeCloseTo(0.2136225633, 4);
  expect(await value(page, "train-accuracy")).toBeCloseTo(0.9624, 3);
  await expect(page).toHaveURL(/lambda=1$/);

  for (const [bad, words] of [
    ["-2", "cannot be negative"],
    ["", "must be a number"],
  ]) {
    await retrain(bad);
    await expect(page.getByRole("region", { name: "Model", exact: true })).toContainText(words);
  }
  await page.goto(`./#${COURSE}&solver=gd&alpha=1&lambda=20000`);
  await expect(page.getByText("λ is too large for this α")).toBeVisible();
  expect(await value(page, "cost")).toBeCloseTo(0.2136225633, 4);

  const theta = await downloaded(page, page.getByRole("button", { name: "theta.txt" }));
  const widths = `${theta}`
    .trim()
    .split("\n")
    .map((line) => line.split(",").length);
  expect(widths).toEqual(Array(10).fill(401));

  const cell = page.getByRole("button", { name: /: 4 read as 9$/ });
  await cell.click();
  const mistakes = page.getByTestId("mistakes").getByRole("button");
  await expect(mistakes).toHaveCount(Math.min(40, Number(await cell.textContent())));
  await mistakes.first().click();
  await expect(page.getByTestId("why")).toHaveText("Why 9?");
  await expectAccessible(page);

  await page.goto(`./#${COURSE}&lambda=1`);
  await page.getByTestId("lambda-slider").focus();
  for (let notch = 0; notch < 20; notch++) await page.keyboard.press("ArrowRight");
  await state(page, "ready");
  expect(await value(page, "cost")).toBeCloseTo(0.3911479405, 4);
});

test("a long run can be paused, stepped and stopped, with the pad still reading", async ({
  page,
}) => {
  await open(page);
  const before = await value(page, "cost");
  await page.getByTestId("preset").selectOption("course-ova");
  await expect(page.getByText(/Step \d+ · \d+ s left/)).toBeVisible();
  await draw(page, SHAPES[0]);
  await expect(page.getByTestId("why")).toHaveText("Why 0?");

  await page.getByTestId("pause").click();
  await state(page, "paused");
  await page.waitForTimeout(1000);
  const step = async () => Number((await page.locator(".job span").textContent()).match(/\d+/));
  const [paused, cost] = [await step(), await value(page, "cost")];
  await page.getByTestId("step").click();
  await expect.poll(step).toBe(paused + 1);
  expect(await value(page, "cost")).toBeLessThan(cost);
  await page.getByTestId("resume").click();
  await expect.poll(step).toBeGreaterThan(paused + 2);
  await page.getByTestId("stop").click();
  await state(page, "ready");
  expect(await value(page, "cost")).toBe(before);
});

test("a bad link falls back to defaults, with a notice", async ({ page }) => {
  await open(page, "view=nowhere&lambda=<b>big</b>&lamda=3&model=SoftMax&preset=constructor");
  const notice = page.getByTestId("notice");
  for (const words of ["<b>big</b>", "lamda", "nowhere", "constructor"]) {
    await expect(notice).toContainText(words);
  }
  await expect(page).toHaveURL(/#model=softmax$/);
  expect(await value(page, "test-accuracy")).toBeGreaterThan(0.987);
});

test("takes touch without scrolling, on a phone", async ({ browser }) => {
  const phone = await browser.newContext({ viewport: { width: 360, height: 640 }, hasTouch: true });
  const page = await phone.newPage();
  await open(page);
  const touch = await phone.newCDPSession(page);
  const { x, y, width } = await page.getByTestId("pad").boundingBox();
  for (const [index, down] of [0.9, 0.7, 0.5, 0.3, 0.1].entries()) {
    const touchPoints = [{ x: x + width / 2, y: y + down * width }];
    await touch.send("Input.dispatchTouchEvent", {
      type: index ? "touchMove" : "touchStart",
      touchPoints,
    });
  }
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(page.getByTestId("prediction")).toHaveText("1");
  await expect(page.getByTestId("prediction")).toBeInViewport();
  expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([
    0, 360,
  ]);
  await page.getByRole("button", { name: "中文" }).click();
  await expect(page.getByTestId("retrain")).toHaveText("重新训练");
  await expectAccessible(page);
  await phone.close();
});

test.describe("failures", () => {
  test.use({ allowedErrors: /404/ });

  test("a missing file gives a message and a retry, and strokes wait for Python", async ({
    page,
  }) => {
    await page.route("**/python-*", (route) => route.fulfill({ status: 404 }));
    await page.goto("./");
    await state(page, "error");
    await expect(page.getByText("python.pack, could not be loaded")).toBeVisible();
    expect(await value(page, "test-accuracy")).toBeGreaterThan(0.987);
    await draw(page, SHAPES[7]);

    await page.unrouteAll();
    await page.route("**/test-*", (route) => route.fulfill({ body: "<html>Sign in</html>" }));
    await page.getByRole("button", { name: "Try again" }).click();
    await expect(page.getByTestId("prediction")).toHaveText("7");
    await page.getByTestId("retrain").click();
    await expect(page.getByText("test.npz, could not be loaded")).toBeVisible();
    await page.unrouteAll();
    await page.getByTestId("retrain").click();
    await expect(page.getByText(/Trained on .* digits in/)).toBeVisible();
  });

  test("the pad is read without the rest of Python, which can come late", async ({ page }) => {
    await page.route("**/more-*", (route) => route.fulfill({ status: 404 }));
    await page.goto("./");
    await state(page, "ready");
    for (const digit of [7, 1] as const) {
      await page.getByTestId("clear").click({ force: true });
      await draw(page, SHAPES[digit]);
      await expect(page.getByTestId("prediction")).toHaveText(`${digit}`);
    }
    await expect(page.getByText("more.pack, could not be loaded").first()).toBeVisible();

    await page.unrouteAll();
    await page.getByTestId("retrain").click();
    await expect(page.getByText(/Trained on .* in /)).toBeVisible({ timeout: 60_000 });
    await expect(page.getByText("more.pack, could not be loaded")).toHaveCount(0);
    await expect(page.getByTestId("samples").getByRole("button")).toHaveCount(100);
  });

  test("a dead worker gives a message and a retry", async ({ page }) => {
    await page.clock.install();
    await open(page);
    await page.workers()[0].evaluate(() => self.close());
    await page.clock.runFor(30_000);
    await expect(page.getByText("Python stopped answering")).toBeVisible();
    await page.getByRole("button", { name: "Try again" }).click();
    await draw(page, SHAPES[7]);
    await expect(page.getByTestId("prediction")).toHaveText("7");
  });
});

test("Back keeps the language that was chosen since", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("link", { name: "Lesson" }).click();
  await page.getByRole("button", { name: "中文" }).click();
  await page.goBack();
  await expect(page.getByTestId("pad")).toContainText("在这里写");

  await page.evaluate(() => location.assign("#lang=en"));
  await expect(page.getByTestId("pad")).toContainText("Draw here");
});
