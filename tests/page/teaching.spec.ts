import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { downloaded, draw, expect, open, reference, SHAPES, state, test, value } from "./lab";

async function teach(page, strokes, digit) {
  await draw(page, strokes);
  await page.getByTestId("bars").getByRole("button").nth(digit).click();
  await page.getByTestId("teach").click();
}

const kept = (page) => page.getByTestId("corrections").getByRole("listitem");

test("a correction is learnt, survives reloads and tabs, and stays out of the course's presets", async ({
  page,
  context,
}) => {
  await open(page);
  const other = await context.newPage();
  await open(other);
  await teach(other, SHAPES[4], 9);
  await teach(page, SHAPES[7], 1);
  await expect(kept(other)).toHaveCount(2);
  await other.getByRole("button", { name: "Delete this 9" }).click();
  await other.close();

  await page.reload();
  await expect(kept(page)).toHaveCount(1);
  await draw(page, SHAPES[7]);
  await expect(page.getByTestId("prediction")).toHaveText("7");
  await page.getByTestId("retrain").click();
  await state(page, "ready");
  await expect(page.getByTestId("prediction")).toHaveText("1");
  expect(await value(page, "test-accuracy")).toBeGreaterThan(0.98);

  const exported = JSON.parse(await downloaded(page, page.getByRole("button", { name: "Export" })));
  expect([exported.version, exported.label, exported.strokes[0].length]).toEqual([1, 1, 9]);

  await page.goto("./#preset=course-ova&solver=auto");
  await expect(page.getByText("Trained on 5,000 digits")).toBeVisible();
  expect(await value(page, "cost")).toBeCloseTo(0.5797307471, 4);
});

test("a drawing stored in format 1 opens, and full storage loses nothing", async ({ page }) => {
  await page.addInitScript(
    (stored) => {
      localStorage.setItem("logitlab:drawing:1", stored);
      localStorage.setItem("logitlab:drawing:2", "{damaged");
      Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    },
    readFileSync("tests/samples/drawing-v1.jsonl", "utf8"),
  );
  await open(page);
  await page.getByRole("button", { name: "Your 7" }).click();
  await expect(page.getByTestId("prediction")).toHaveText("7");
  await page.getByTestId("clear").click();
  await teach(page, SHAPES[0], 6);
  await expect(page.getByTestId("notice")).toContainText("blocked or full");
  await expect(kept(page)).toHaveCount(2);
});

test("reads pictures that are picked, dropped or pasted", async ({ page }) => {
  await open(page);
  const prediction = page.getByTestId("prediction");
  const give = (how, digit, paper, ink, width) =>
    page.evaluate(
      async ([how, digit, paper, ink, width]) => {
        const canvas = new OffscreenCanvas(width, width * 0.75);
        const pen = canvas.getContext("2d");
        pen.fillStyle = paper;
        pen.fillRect(0, 0, width, width);
        Object.assign(pen, { fillStyle: ink, font: `${width / 2}px sans-serif` });
        pen.fillText(digit, width / 4, width / 2);
        const data = new DataTransfer();
        data.items.add(new File([await canvas.convertToBlob()], "digit.png"));
        const options = { bubbles: true, dataTransfer: data, clipboardData: data };
        document.body.dispatchEvent(
          new (how === "drop" ? DragEvent : ClipboardEvent)(how, options),
        );
      },
      [how, digit, paper, ink, width],
    );
  await give("drop", "3", "#dcd5c0", "#224", 4000);
  await expect(prediction).toHaveText("3");
  await give("paste", "5", "transparent", "white", 200);
  await expect(prediction).toHaveText("5");

  const notes = { name: "notes.png", mimeType: "image/png", buffer: Buffer.from("words") };
  await page.getByTestId("file").setInputFiles(notes);
  await expect(page.getByTestId("notice")).toContainText("notes.png is not a picture");
  await expect(prediction).toHaveText("5");
});

test("reads other people's pictures", async ({ page }) => {
  const folder = reference("images");
  await open(page);
  let right = 0;
  for (const name of readdirSync(folder)) {
    await page.getByTestId("clear").click();
    await page.getByTestId("file").setInputFiles(join(folder, name));
    await page.getByTestId("confidence").waitFor();
    right += (await page.getByTestId("prediction").textContent()) === name[0];
  }
  expect(right).toBeGreaterThanOrEqual(16);
});
