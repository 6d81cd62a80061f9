/** Saves a chart that is laid out in HTML as a picture: its fills, canvases and words. */
import { t } from "../messages/shell";
import { savePicture } from "./save";

const MARGIN = 12;

/** `of` selects the chart within the button's own panel. */
export function SnapshotButton({ name, of }: { name: string; of: string }) {
  const take = ({ currentTarget }: { currentTarget: Element }) => {
    const chart = currentTarget.closest(".panel")?.querySelector(of);
    if (chart) savePicture(name, snapshot(chart));
  };
  return (
    <button type="button" class="quiet" title={t("savePicture")} onClick={take}>
      PNG
    </button>
  );
}

function snapshot(chart: Element) {
  const { left, top, width, height } = chart.getBoundingClientRect();
  const canvas = document.createElement("canvas");
  canvas.width = (width + 2 * MARGIN) * devicePixelRatio;
  canvas.height = (height + 2 * MARGIN) * devicePixelRatio;
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(MARGIN - left, MARGIN - top);
  pen.imageSmoothingEnabled = false;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const element of chart.querySelectorAll(":not(.unseen)")) paint(pen, element);
  return canvas;
}

function paint(pen: CanvasRenderingContext2D, element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const { backgroundColor, color, fontWeight, fontSize, fontFamily } = getComputedStyle(element);
  pen.fillStyle = backgroundColor;
  pen.fillRect(x, y, width, height);
  if (element instanceof HTMLCanvasElement) pen.drawImage(element, x, y, width, height);
  pen.fillStyle = color;
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  for (const node of element.childNodes) {
    if (!(node instanceof Text)) continue;
    const range = new Range();
    range.selectNode(node);
    const place = range.getBoundingClientRect();
    // Words that wrap on the page are squeezed into one line here.
    pen.fillText(node.data, place.x + place.width / 2, place.y + place.height / 2, width);
  }
}
