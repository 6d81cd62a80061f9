import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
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

const SIGMOID = "import numpy as np\ndef sigmoid(z):\n    return 1 / (1 + np.exp(-z))\n";
const SAMPLE = "tests/exercises/saved-v1.txt";

const editor = (page) => page.getByTestId("exercise-code");
const result = (page) => page.getByTestId("exercise-result");
const press = (page, id) => page.getByTestId(`exercise-${id}`).click();
const step = (page, name) => page.locator(`a[href$="exercise=${name}"]`).click();
const upload = (page, text) =>
  page
    .getByTestId("file")
    .setInputFiles({ name: "mine.py", mimeType: "text/plain", buffer: Buffer.from(text) });

async function check(page, code, verdict) {
  await editor(page).fill(code);
  await press(page, "check");
  await expect(result(page)).toHaveAttribute("data-state", verdict);
}

test("a check passes, explains a failure, and recovers from runaway code", async ({ page }) => {
  await page.clock.install();
  await open(page, "view=exercises");
  await check(page, SIGMOID, "pass");
  await check(page, `${SIGMOID.replace("-z", "z")}print("<b>hello</b>")`, "fail");
  await expect(result(page)).toContainText(/sign is wrong.*0\.119203.*0\.880797.*<b>hello<\/b>/s);
  await expectAccessible(page);
  await check(page, "def sigmoid(z):\n    return q", "fail");
  await expect(result(page)).toContainText(/line 2, in sigmoid.*NameError/s);
  await check(page, `${SIGMOID}help(np.zeros)`, "pass");
  await expect(result(page)).toContainText("filled with zeros");

  await editor(page).press("Escape");
  await page.keyboard.press("Tab");
  await expect(page.getByTestId("exercise-check")).toBeFocused();

  for (const [end, hint] of [
    [() => press(page, "stop"), "stopped"],
    [() => page.clock.fastForward(10_000), "timeout"],
  ]) {
    await editor(page).fill("while True: print(1)");
    await editor(page).press("Control+Enter");
    await expect(result(page)).toHaveCount(0);
    await end();
    await expect(result(page)).toHaveAttribute("data-hint", hint);
    await check(page, SIGMOID, "pass");
  }
  await check(page, "kept = []\nwhile True: kept.append(np.empty(10**8))", "fail");
  await expect(result(page)).toHaveAttribute("data-hint", "memory");
  await check(page, "def sigmoid(z): return sigmoid(z)", "fail");
  await check(page, SIGMOID, "pass");
  await state(page, "ready");
});

test.describe(() => {
  test.use({ allowedErrors: /Content Security Policy/ });

  test("a student's code reaches neither the network nor the saved work", async ({
    page,
    baseURL,
  }) => {
    const requests = [];
    const server = createServer((request, response) => {
      requests.push(request.url);
      response.end();
    }).on("upgrade", (request, socket) => {
      requests.push(request.url);
      socket.destroy();
    });
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    const other = `http://127.0.0.1:${server.address().port}/`;
    page
      .context()
      .on("request", (sent) => /probe/.test(sent.url().slice(0, 99)) && requests.push(sent.url()));
    await open(page, "view=exercises");

    const attempts = [
      "js.XMLHttpRequest.new()",
      "js.WebSocket.new(url.replace('http', 'ws'))",
      "js.EventSource.new(url)",
      "js.WebTransport.new(url)",
      "js.importScripts(url)",
      "js.eval(f'import({url!r})')",
      "js.Worker.new(url)",
      "js.FontFace.new('a', f'url({url})').load()",
      "__import__('pyodide.http').http.open_url(url)",
      "js.indexedDB.open('a')",
      "js.caches.open('a')",
      "js.localStorage.length",
      "js.BroadcastChannel.new('a')",
      "js.document.title",
    ];
    const code = `import js
reached = []
for url in ["${other}probe", "${baseURL}probe"]:
    for attempt in ${JSON.stringify(attempts)}:
        try:
            eval(attempt)
            reached.append(attempt)
        except Exception:
            pass
    js.fetch(url).catch(lambda error: None)
print("origin", js.origin, "reached", reached)
${SIGMOID}`;
    await check(page, code, "pass");
    await expect(result(page)).toContainText("origin null reached []");
    await check(page, SIGMOID, "pass");
    await fetch(`${other}control`);
    server.close();
    expect(requests).toEqual(["/control"]);
  });
});

test("code survives reloads, tabs, resets and uploads", async ({ page, context }) => {
  // Saving needs no Python.
  await context.route(/pyodide\.asm/, () => {});
  await page.goto("./#view=exercises&code=print(1)");
  await expect(editor(page)).not.toContainText("print");
  await editor(page).fill("first = 1");
  await page.reload();
  await expect(editor(page)).toHaveText("first = 1");
  expect(await page.evaluate(() => localStorage["logitlab.exercise.v1.sigmoid.code"])).toBe(
    "first = 1",
  );

  await press(page, "reset");
  await expect(editor(page)).toContainText("def sigmoid");
  await page.reload();
  await press(page, "undo");
  await expect(editor(page)).toHaveText("first = 1");

  const tab = await context.newPage();
  await tab.goto("./#view=exercises&exercise=cost");
  await editor(tab).fill("second = 2");
  await editor(page).fill("third = 3");
  await step(tab, "sigmoid");
  await expect(editor(tab)).toHaveText("third = 3");
  await editor(tab).fill("fourth = 4");
  await expect(editor(page)).toHaveText("fourth = 4");
  await press(page, "undo");
  await expect(editor(tab)).toHaveText("third = 3");
  await tab.close();

  const sample = await readFile(SAMPLE, "utf8");
  const download = async () => `${await downloaded(page, page.getByTestId("exercise-download"))}`;
  await upload(page, `\uFEFF${sample.replaceAll("\n", "\r\n")}`);
  await expect(editor(page)).toContainText("np.exp");
  expect(await download()).toBe(sample);
  await page.getByTestId("undo-upload").click();
  expect(await download()).toMatch(/sigmoid\nthird = 3\n# %% exercise: cost\nsecond = 2\n$/);

  for (const [text, why] of [
    [sample.replace("format 1", "format 2"), "newer"],
    [sample.replace(": cost", ": price"), "price"],
    ["a\0b", "UTF-8"],
  ]) {
    await upload(page, text);
    await expect(page.getByTestId("notice")).toContainText(why);
  }
  await expect(editor(page)).toHaveText("third = 3");
  await upload(page, "plain = 5");
  await expect(editor(page)).toHaveText("plain = 5");

  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage[size] = "x".repeat(size);
      } catch {}
    }
  });
  await editor(page).fill(`kept = "${"x".repeat(99)}"`);
  await expect(page.getByText("not being saved")).toBeVisible();
  expect(await download()).toContain("kept =");
});

test("the student's own functions learn the digits and read the pad", async ({ page }) => {
  await open(page, "view=exercises");
  await upload(page, await readFile(SAMPLE));
  await step(page, "train");
  await page.getByTestId("steps").fill("20");
  await press(page, "check");
  await expect(result(page)).toHaveAttribute("data-state", "pass");
  const accuracy = await value(page, "train-accuracy");
  expect(accuracy).toBeGreaterThan(0.8);
  await draw(page, SHAPES[0]);
  await expect(page.getByTestId("prediction")).toHaveText("0");
  await expectAccessible(page);

  await page.getByTestId("steps").fill("9999");
  await press(page, "check");
  await expect(page.getByTestId("own-progress")).toHaveAttribute("data-step", /\d/);
  await press(page, "stop");
  await expect(result(page)).toHaveAttribute("data-hint", "stopped");

  await page.getByTestId("own-model").click();
  await expect(page.getByTestId("retrain")).toBeVisible();
  await state(page, "ready");
  expect(await value(page, "train-accuracy")).toBe(accuracy);
  // Had the lab trained again, the student's model would be off the pad.
  await page.goBack();
  await expect(page.getByTestId("pad")).toBeVisible();
  await expect(page.getByTestId("own-model")).toContainText("weights");

  await page.getByTestId("show-code").click();
  await page.getByRole("dialog").getByRole("button", { name: "descent", exact: true }).click();
  await expect(page.getByTestId("source")).toContainText("def gradient_descent(objective");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(page.getByTestId("show-code")).toBeFocused();
});

test("a check works from the one file", async ({ page }) => {
  await page.goto(`${pathToFileURL(resolve("dist/logitlab-offline.html"))}#view=exercises`);
  await check(page, SIGMOID, "pass");
});
