/** Small square pictures: a digit's ink, and weights or evidence on the diverging scale. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../messages/shell";
import type { Numbers } from "../runtime/contract";
import { figure } from "./format";
import { colour } from "./theme";

const SIDE = 20;

/** 400 pixel values, or short strokes at places in the 20×20 square. */
export interface Sketch {
  values: Numbers;
  xs?: Numbers;
  ys?: Numbers;
  angles?: Numbers;
}

export interface Weights {
  /** The size at which the colour is full. */
  limit: number;
  sketches: Sketch[];
}

interface Props {
  sketch?: Sketch;
  limit: number;
  label?: string;
  inks?: [positive: string, negative: string];
}

export function Ink({ row, label }: { row?: Numbers; label?: string }) {
  return <Signed sketch={row && { values: row }} limit={1} label={label} inks={["ink", "well"]} />;
}

export function Signed({ sketch, limit, label, inks = ["for", "against"] }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [positive, negative] = inks.map(colour);
  const size = sketch?.angles ? 240 : SIDE;

  useLayoutEffect(() => {
    const pen = cleared(canvas.current as HTMLCanvasElement);
    if (!sketch) return;
    const shares = Array.from(sketch.values, (value) =>
      Math.max(-1, Math.min(1, value / (limit || 1))),
    );
    if (sketch.angles) drawStrokes(pen, sketch as Required<Sketch>, shares, positive, negative);
    else pen.putImageData(pixels(shares, positive, negative), 0, 0);
  }, [sketch?.values, limit, positive]);

  return (
    <canvas
      ref={canvas}
      class={sketch?.angles ? "picture" : "picture pixels"}
      width={size}
      height={size}
      role={label ? "img" : undefined}
      aria-label={label}
    />
  );
}

/** Many digits on one canvas, as a canvas for each would hold up every frame. */
export function InkSheet({ rows, columns }: { rows: Numbers[]; columns: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [ink, well] = ["ink", "well"].map(colour);
  useLayoutEffect(() => {
    const pen = cleared(canvas.current as HTMLCanvasElement);
    rows.forEach((row, index) => {
      const [left, top] = [index % columns, Math.floor(index / columns)];
      pen.putImageData(pixels(row, ink, well), SIDE * left, SIDE * top);
    });
  }, [rows, ink]);
  const lines = Math.ceil(rows.length / columns);
  return <canvas ref={canvas} width={SIDE * columns} height={SIDE * lines} />;
}

type Pen = CanvasRenderingContext2D;

function cleared(canvas: HTMLCanvasElement) {
  // In memory, not on the graphics card: many small canvases are far cheaper so.
  const pen = canvas.getContext("2d", { willReadFrequently: true }) as Pen;
  pen.clearRect(0, 0, canvas.width, canvas.height);
  return pen;
}

function pixels(shares: Numbers, positive: string, negative: string) {
  const channels = (ink: string) =>
    [1, 3, 5].map((at) => Number.parseInt(ink.slice(at, at + 2), 16));
  const [above, below] = [channels(positive), channels(negative)];
  const image = new ImageData(SIDE, SIDE);
  shares.forEach((share, index) => {
    image.data.set(share > 0 ? above : below, 4 * index);
    image.data[4 * index + 3] = 255 * Math.abs(share);
  });
  return image;
}

function drawStrokes(
  pen: Pen,
  { xs, ys, angles }: Required<Sketch>,
  shares: number[],
  positive: string,
  negative: string,
) {
  const scale = pen.canvas.width / SIDE;
  pen.lineCap = "round";
  shares.forEach((share, index) => {
    const strength = Math.abs(share);
    if (strength < 0.08) return;
    const reach = (0.5 + 0.9 * strength) * scale;
    const [dx, dy] = [reach * Math.cos(angles[index]), reach * Math.sin(angles[index])];
    pen.strokeStyle = share > 0 ? positive : negative;
    pen.globalAlpha = Math.min(1, 1.4 * strength);
    pen.lineWidth = (0.3 + 0.45 * strength) * scale;
    pen.beginPath();
    pen.moveTo(xs[index] * scale - dx, ys[index] * scale - dy);
    pen.lineTo(xs[index] * scale + dx, ys[index] * scale + dy);
    pen.stroke();
  });
}

export function Legend({ limit }: { limit: number }) {
  return (
    <span class="legend">
      {t("against")} {figure(-limit, 2)} <i /> +{figure(limit, 2)} {t("for")}
    </span>
  );
}
