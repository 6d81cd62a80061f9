// Replays other people's digits on the real pad, with the browser's own mouse events.
import { readFileSync } from "node:fs";
import { row, withLab } from "./lab.mjs";

const EVERY = 7;

export async function handwriting(site) {
  const folder = process.env.LOGITLAB_REFERENCE_DATA;
  if (!folder)
    return row("Pen digits on the real pad", "skipped", "LOGITLAB_REFERENCE_DATA is not set");
  const lines = readFileSync(`${folder}/strokes/pendigits-train.jsonl`, "utf8").trim().split("\n");
  const digits = lines.filter((_, index) => index % EVERY === 0).map((line) => JSON.parse(line));
  const ways = {
    large: { size: 0.9, points: Number.POSITIVE_INFINITY, shake: 0 },
    "a quarter of its side, in 12 shaky points a stroke": { size: 0.25, points: 12, shake: 1 },
  };
  await withLab(site, {}, async (page) => {
    const mouse = await page.context().newCDPSession(page);
    const pad = await page.getByTestId("pad").boundingBox();
    for (const [name, way] of Object.entries(ways)) {
      let [right, unsure] = [0, 0];
      for (const [index, { strokes, label }] of digits.entries()) {
        await page.evaluate(() => probe.find("clear").click());
        for (const stroke of placed(strokes, pad, way, index)) await trace(mouse, stroke);
        const answer = await page.evaluate(settledAnswer);
        right += answer.digit === label;
        unsure += !answer.sure;
      }
      const share = (count) => `${((100 * count) / digits.length).toFixed(2)}%`;
      row(
        `${digits.length} pen digits on the real pad, ${name}`,
        share(right),
        `${share(unsure)} not sure`,
      );
    }
  });
}

/** In whole pixels, as a mouse reports them, and each digit at another place. */
function placed(strokes, pad, { size, points, shake }, index) {
  const axes = [0, 1].map((axis) => strokes.flat().map((point) => point[axis]));
  const least = axes.map((values) => Math.min(...values));
  const scale =
    (size * pad.width) / Math.max(...axes.map((v, axis) => Math.max(...v) - least[axis]));
  const corner = [pad.x, pad.y].map(
    (edge, axis) => edge + 4 + ((index * [0.618, 0.414][axis]) % 1) * (0.96 - size) * pad.width,
  );
  return strokes.map((stroke) => {
    const count = Math.min(points, stroke.length);
    return Array.from({ length: count }, (_, turn) => {
      const point = stroke[Math.round((turn * (stroke.length - 1)) / Math.max(count - 1, 1))];
      const off = (axis) => 1.4 * shake * Math.sin(1e3 * (index + turn * turn + axis / 3));
      return point.map((value, axis) =>
        Math.round(corner[axis] + (value - least[axis]) * scale + off(axis)),
      );
    });
  });
}

function trace(mouse, stroke) {
  const send = (type, [x, y]) =>
    mouse.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
  return Promise.all([
    send("mousePressed", stroke[0]),
    ...stroke.slice(1).map((point) => send("mouseMoved", point)),
    send("mouseReleased", stroke.at(-1)),
  ]);
}

/** The tallest bar, once the worker has answered everything and been silent for a few frames. */
async function settledAnswer() {
  for (let seen; seen !== probe.answers || probe.unanswered.size > 0;) {
    seen = probe.answers;
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  const bars = [...probe.find("bars").children].map((bar) => Number(bar.dataset.value));
  return {
    digit: bars.indexOf(Math.max(...bars)),
    sure: probe.find("prediction").textContent !== "",
  };
}
