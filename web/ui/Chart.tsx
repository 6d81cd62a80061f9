import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { t } from "../messages/shell";
import type { Numbers } from "../runtime/contract";
import { Exports } from "./Exports";
import { figure } from "./format";
import { savePicture } from "./save";
import { colour, seriesColour } from "./theme";

export interface Axis {
  label: string;
  log?: boolean;
  range?: [number, number];
  format?: (value: number) => string;
}

export interface Series {
  label: string;
  /** In rising order. Series that share their x should share the array. */
  x: Numbers;
  y: Numbers | (number | null)[];
  points?: boolean;
}

interface Props {
  /** Also the name of the saved files. */
  name: string;
  x: Axis;
  y: Axis;
  series: Series[];
  height?: number;
  /** A dashed upright line, or with `y` a ring around one point. */
  mark?: { x: number; y?: number };
  onPick?: (x: number) => void;
}

const DASHES = [[], [7, 4], [2, 3], [10, 3, 2, 3]]; // so that lines differ by more than colour

/** A line chart that can be read as a table and saved as a picture or as CSV. */
export function Chart(props: Props) {
  const { name, x, y, series, height = 220 } = props;
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | null>(null);
  const latest = useRef(props);
  const hovered = useSignal<number | null>(null);
  latest.current = props;

  const data = (
    series.every((line) => line.x === series[0].x)
      ? [series[0]?.x ?? [], ...series.map((line) => line.y)]
      : uPlot.join(series.map((line) => [line.x, line.y] as uPlot.AlignedData))
  ) as uPlot.AlignedData;
  const labels = series.map((line) => line.label);
  const shape = JSON.stringify([x, y, labels, height, colour("ink")]);

  useLayoutEffect(() => {
    const element = box.current as HTMLDivElement;
    const hover = (index: number | null) => {
      hovered.value = index;
    };
    const made = new uPlot(options(latest, element.clientWidth, height, hover), data, element);
    made.over.onclick = () => {
      if (made.cursor.idx != null) latest.current.onPick?.(made.data[0][made.cursor.idx]);
    };
    const resize = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height }));
    resize.observe(element);
    plot.current = made;
    return () => {
      resize.disconnect();
      made.destroy();
    };
  }, [shape]);
  useLayoutEffect(() => plot.current?.setData(data));

  const at = hovered.value;
  const reading = (axis: Axis, value?: number | null) =>
    value == null ? "" : (axis.format ?? figure)(value);
  const legend = labels.map((label, index) => [label, seriesColour(index)]);
  return (
    <figure class="chart">
      <div
        ref={box}
        role="img"
        aria-label={t("chartOf", { y: y.label, x: x.label })}
        style={{ height: `${height}px`, cursor: props.onPick && "pointer" }}
      />
      <Exports
        name={name}
        header={[x.label, ...labels]}
        rows={() => Array.from(data[0], (_, row) => data.map((column) => column[row]))}
        onPicture={() => plot.current && savePicture(name, plot.current.ctx.canvas, legend)}
      >
        {legend.map(([label, ink], index) => (
          <span key={label} class="key">
            <svg viewBox="0 0 22 4" aria-hidden="true">
              <path d="M0 2h22" stroke={ink} stroke-dasharray={DASHES[index % 4].join()} />
            </svg>
            {label} <b>{at === null ? "" : reading(y, data[index + 1][at])}</b>
          </span>
        ))}
      </Exports>
    </figure>
  );
}

const powerOfTen = (tick: number) => (/^1e/.test(tick.toExponential(0)) ? tick : null);

function options(
  props: { current: Props },
  width: number,
  height: number,
  hover: (index: number | null) => void,
): uPlot.Options {
  const { x, y, series } = props.current;
  const scale = ({ log, range }: Axis): uPlot.Scale => ({
    time: false,
    distr: log ? 3 : 1,
    ...(range && { range }),
  });
  const axis = ({ label, format = figure, log }: Axis, size: number): uPlot.Axis => ({
    label,
    size,
    labelSize: 16,
    gap: 3,
    font: "11px system-ui",
    labelFont: "12px system-ui",
    stroke: colour("soft"),
    grid: {
      stroke: colour("line"),
      width: 1,
      ...(log && { filter: (_, ticks) => ticks.map(powerOfTen) }),
    },
    ticks: { show: false },
    values: (_, ticks) => ticks.map((tick) => (tick == null ? "" : format(tick))),
  });
  return {
    width,
    height,
    padding: [8, 16, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false } },
    scales: { x: scale(x), y: scale(y) },
    axes: [axis(x, 20), { ...axis(y, 44), space: 24 }],
    series: [
      {},
      ...series.map((line, index) => ({
        stroke: seriesColour(index),
        width: 2,
        dash: DASHES[index % 4].map((length) => length * devicePixelRatio),
        spanGaps: true,
        points: { show: line.points ?? false, size: 7, fill: seriesColour(index) },
      })),
    ],
    hooks: {
      setCursor: [(plot) => hover(plot.cursor.idx ?? null)],
      draw: [(plot) => drawMark(plot, props.current.mark)],
    },
  };
}

function drawMark({ ctx, bbox, valToPos }: uPlot, mark: Props["mark"]) {
  const left = mark && valToPos(mark.x, "x", true);
  if (!mark || !left || left < bbox.left - 1 || left > bbox.left + bbox.width + 1) return;
  ctx.save();
  ctx.beginPath();
  ctx.strokeStyle = colour("ink");
  ctx.lineWidth = 1.5 * devicePixelRatio;
  ctx.setLineDash(mark.y === undefined ? [4, 4] : []);
  if (mark.y === undefined) {
    ctx.moveTo(left, bbox.top);
    ctx.lineTo(left, bbox.top + bbox.height);
  } else ctx.arc(left, valToPos(mark.y, "y", true), 6 * devicePixelRatio, 0, 2 * Math.PI);
  ctx.stroke();
  ctx.restore();
}
