/** Paints the plane: shaded probability, axes, the boundary and the points. */
import { figure } from "../ui/format";
import { colour } from "../ui/theme";
import type { Fit } from "./model";
import { type Place, type Sheet, words } from "./points";

type Pen = CanvasRenderingContext2D;

// The first two are the ends of the lab's diverging scale.
const INKS = ["against", "for", "series-0", "series-4", "series-2", "series-5"];
/** SVG paths around (0, 0), and the characters that stand for them in a saved picture. */
const SHAPES = [
  ["M-4.3 0a4.3 4.3 0 1 0 8.6 0a4.3 4.3 0 1 0-8.6 0", "●"],
  ["M0-5.8L5.4 3.8H-5.4Z", "▲"],
  ["M-3.9-3.9h7.8v7.8h-7.8Z", "■"],
  ["M0-5.6L5.6 0L0 5.6L-5.6 0Z", "◆"],
  ["M0 5.8L5.4-3.8H-5.4Z", "▼"],
  ["M-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3Z", "✚"],
];

export function marker(label: number) {
  const [path, character] = SHAPES[(label + Math.floor(label / INKS.length)) % SHAPES.length];
  return { path, character, ink: colour(INKS[label % INKS.length]) };
}

/** Converts between the sheet's units and a canvas's CSS pixels. */
export class Scale {
  readonly left = 50;
  readonly top = 2;
  readonly width: number;
  readonly height: number;

  constructor(
    canvas: HTMLCanvasElement,
    private box: Sheet["box"],
  ) {
    this.width = canvas.clientWidth - this.left - 2;
    this.height = canvas.clientHeight - this.top - 36;
  }

  across = (x: number) =>
    this.left + (this.width * (x - this.box[0])) / (this.box[1] - this.box[0]);
  down = (y: number) => this.top + (this.height * (this.box[3] - y)) / (this.box[3] - this.box[2]);

  contains = (across: number, down: number) =>
    across >= this.left && down >= this.top && down <= this.top + this.height;

  /** The nearest place in the box, with no more digits than a pixel can tell apart. */
  place(across: number, down: number): Place {
    const between = (low: number, high: number, share: number) => {
      const value = low + (high - low) * Math.max(0, Math.min(1, share));
      const decimals = Math.ceil(3 - Math.log10(high - low));
      return decimals > 100 ? value : Number(value.toFixed(Math.max(0, decimals)));
    };
    return {
      x: between(this.box[0], this.box[1], (across - this.left) / this.width),
      y: between(this.box[2], this.box[3], 1 - (down - this.top) / this.height),
    };
  }
}

export function paint(canvas: HTMLCanvasElement, sheet: Sheet, fit?: Fit) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const [pen, scale] = [canvas.getContext("2d") as Pen, new Scale(canvas, sheet.box)];
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  if (fit) paintShade(pen, scale, fit);
  paintAxes(pen, scale, sheet);
  paintPoints(pen, scale, sheet);
  if (fit) paintBoundary(pen, scale, fit);
}

const shade = document.createElement("canvas");

function paintShade(pen: Pen, { left, top, width, height }: Scale, fit: Fit) {
  const { side, favourite, lead, classes } = fit;
  const image = new ImageData(side, side);
  const pixels = new DataView(image.data.buffer);
  const inks: number[] = [];
  for (const label of classes) inks[label] = Number.parseInt(marker(label).ink.slice(1), 16) * 256;
  favourite.forEach((label, node) => {
    pixels.setUint32(4 * node, inks[label] + Math.round(0.36 * lead[node]));
  });
  if (shade.width !== side) shade.width = shade.height = side;
  shade.getContext("2d")?.putImageData(image, 0, 0);
  // The grid's rows run upward, and its outer nodes lie on the frame.
  pen.save();
  pen.transform(1, 0, 0, -1, left, top + height);
  pen.drawImage(shade, 0.5, 0.5, side - 1, side - 1, 0, 0, width, height);
  pen.restore();
}

function paintBoundary(pen: Pen, { left, top, width, height }: Scale, { boundary }: Fit) {
  pen.beginPath();
  for (let at = 0; at < boundary.length; at += 2) {
    const [across, down] = [left + boundary[at] * width, top + (1 - boundary[at + 1]) * height];
    if (at % 4) pen.lineTo(across, down);
    else pen.moveTo(across, down);
  }
  Object.assign(pen, { strokeStyle: colour("ink"), lineWidth: 2, lineCap: "round" });
  pen.stroke();
}

/** Each marker is drawn once and then stamped, which keeps thousands of points quick. */
function paintPoints(pen: Pen, scale: Scale, { points, classes, hidden }: Sheet) {
  const room = Math.sqrt((scale.width * scale.height) / (points.xs.length - hidden));
  const size = Math.max(6, Math.min(16, 7 + room / 6));
  const stamps = classes.map((_, label) => {
    const stamp = document.createElement("canvas");
    stamp.width = stamp.height = Math.ceil(2 * size * devicePixelRatio);
    const own = stamp.getContext("2d") as Pen;
    const { path, ink } = marker(label);
    own.setTransform(stamp.width / 14, 0, 0, stamp.width / 14, stamp.width / 2, stamp.width / 2);
    Object.assign(own, { fillStyle: ink, strokeStyle: colour("panel"), lineWidth: 2 });
    own.lineJoin = "round";
    own.stroke(new Path2D(path));
    own.fill(new Path2D(path));
    return stamp;
  });
  for (let index = hidden; index < points.xs.length; index++) {
    const [across, down] = [scale.across(points.xs[index]), scale.down(points.ys[index])];
    pen.drawImage(stamps[points.labels[index]], across - size / 2, down - size / 2, size, size);
  }
}

function paintAxes(pen: Pen, scale: Scale, { box, axes }: Sheet) {
  const { left, top, width, height } = scale;
  Object.assign(pen, { strokeStyle: colour("edge"), fillStyle: colour("soft"), lineWidth: 1 });
  pen.strokeRect(left - 0.5, top - 0.5, width + 1, height + 1);
  Object.assign(pen, { font: "11px system-ui", textBaseline: "middle", textAlign: "center" });
  for (const x of ticks(box[0], box[1], width / 70)) {
    pen.fillRect(scale.across(x) - 0.5, top + height, 1, 4);
    pen.fillText(figure(x, 10), scale.across(x), top + height + 12, 64);
  }
  pen.textAlign = "right";
  for (const y of ticks(box[2], box[3], height / 60)) {
    pen.fillRect(left - 4, scale.down(y) - 0.5, 4, 1);
    pen.fillText(figure(y, 10), left - 6, Math.max(6, scale.down(y)), left - 19);
  }
  Object.assign(pen, { font: "12px system-ui", textAlign: "center" });
  pen.fillText(words(axes[0]), left + width / 2, top + height + 28, width);
  pen.rotate(-Math.PI / 2);
  pen.fillText(words(axes[1]), -top - height / 2, 7, height);
  pen.rotate(Math.PI / 2);
}

/** At most about `count` round numbers from low to high. */
function ticks(low: number, high: number, count: number) {
  const least = (high - low) / Math.max(3, count);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= least) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}
