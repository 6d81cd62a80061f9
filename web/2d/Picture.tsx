import { useRef } from "preact/hooks";
import { t } from "../messages/plane";
import { t as shell } from "../messages/shell";
import { python } from "../runtime/python";
import { shown } from "../settings";
import { Exports } from "../ui/Exports";
import { count, figure, percent } from "../ui/format";
import { Alert } from "../ui/notices";
import { Panel } from "../ui/Panel";
import { savePicture } from "../ui/save";
import { ERASER, pickedTool, tool } from "./editing";
import { change, comparing, comparison, frame, ofSheet, retrain } from "./model";
import { Marker, Plot } from "./Plot";
import { marker } from "./paint";
import { canUndo, reset, type Sheet, sheet, undo, words } from "./points";

const MOST_ADDED_CLASSES = 6;

export function Picture() {
  const now = sheet.value;
  const compare = (
    <button
      type="button"
      data-testid="compare"
      aria-pressed={comparing.value}
      onClick={() => change({ show: comparing.value ? null : "lambdas" })}
    >
      {t("compare")}
    </button>
  );
  const [title, hint] = comparing.value
    ? [t("compareTitle"), t("compareHint")]
    : [t("picture"), t("pictureHint")];
  return (
    <Panel name="plane" title={title} hint={hint} actions={compare}>
      <Tools now={now} />
      {!now ? (
        <p class="plot hint">{python.state.value === "loading" && shell("starting")}</p>
      ) : comparing.value ? (
        <Comparison now={now} />
      ) : (
        <Single now={now} />
      )}
      <p class="hint keys-help" id="plane-keys">
        {t("keys")}
      </p>
      {!!now?.hidden && (
        <p class="hint">
          {t("sample", {
            drawn: count(now.points.xs.length - now.hidden),
            all: count(now.points.xs.length),
          })}
        </p>
      )}
    </Panel>
  );
}

/** The classes are the legend too. */
function Tools({ now }: { now?: Sheet }) {
  const classes = now?.classes ?? [];
  const pick = (value: number, label: string, title: string) => (
    <button
      key={value}
      type="button"
      title={title}
      aria-pressed={tool.value === value}
      onClick={() => {
        pickedTool.value = value;
      }}
    >
      {value !== ERASER && value < classes.length && <Marker label={value} />} {label}
    </button>
  );
  const action = (name: "undo" | "reset", act: () => void, enabled: boolean) => (
    <button
      type="button"
      class="quiet"
      disabled={!enabled}
      onClick={() => {
        act();
        retrain("follow");
      }}
    >
      {t(name)}
    </button>
  );
  return (
    <fieldset class="row plane-tools" aria-label={t("tools")}>
      <span class="hint">{t("add")}</span>
      {classes.map((name, label) => pick(label, words(name), t("addTitle", { name: words(name) })))}
      {now &&
        classes.length < MOST_ADDED_CLASSES &&
        pick(classes.length, t("newClass"), t("newClassTitle"))}
      {pick(ERASER, t("remove"), t("removeTitle"))}
      <span class="history">
        {action("undo", undo, canUndo.value)}
        {action("reset", reset, !!now?.original)}
      </span>
    </fieldset>
  );
}

function Single({ now }: { now: Sheet }) {
  const box = useRef<HTMLElement>(null);
  return (
    <figure ref={box}>
      <Plot sheet={now} fit={frame.value} label={t("plot")} />
      <PointExports now={now} box={box} captions={[]} />
    </figure>
  );
}

function Comparison({ now }: { now: Sheet }) {
  const box = useRef<HTMLElement>(null);
  const fits = (comparison.result.value?.fits ?? []).map((one) => ({
    ...one,
    fit: ofSheet(one.fit),
  }));
  const captions = fits.map(
    ({ lambda, fit }) =>
      `λ = ${lambda}: ${shell("trainAccuracy")} ${percent(fit?.train.accuracy, 1)}, ${shell("testAccuracy")} ${percent(fit?.test?.accuracy, 1)}`,
  );
  return (
    <figure ref={box}>
      <div class="lambdas">
        {fits.map(({ lambda, fit, error }) => (
          <div key={lambda} data-testid="compared">
            <h3>λ = {lambda}</h3>
            <Plot sheet={now} fit={fit} label={`${t("plot")}, λ = ${lambda}`} />
            <dl>
              <dt>{shell("trainAccuracy")}</dt>
              <dd>{percent(fit?.train.accuracy, 1)}</dd>
              <dt>{shell("testAccuracy")}</dt>
              <dd>{percent(fit?.test?.accuracy, 1)}</dd>
              <dt>{t("norm")}</dt>
              <dd>{fit ? figure(fit.norm) : "–"}</dd>
            </dl>
            <Alert message={error} />
            <button type="button" class="quiet" onClick={() => change({ lambda, show: null })}>
              {t("take", { lambda })}
            </button>
          </div>
        ))}
      </div>
      {Number(shown("table").degree) === 1 && (
        <p class="row hint">
          {t("lineCannotBend")}
          <button type="button" onClick={() => change({ degree: 6 })}>
            {t("raiseDegree")}
          </button>
        </p>
      )}
      <PointExports now={now} box={box} captions={captions} />
    </figure>
  );
}

interface ExportsProps {
  now: Sheet;
  /** Holds the canvases to save. */
  box: { current: HTMLElement | null };
  captions: string[];
}

function PointExports({ now: { axes, classes, points, hidden }, box, captions }: ExportsProps) {
  // Our own class names are saved as numbers, so that the file reads back the same in any language.
  const saved = classes.map((name, label) => (typeof name === "string" ? name : label));
  const rows = () =>
    Array.from(points.labels.subarray(hidden), (label, at) => [
      points.xs[hidden + at],
      points.ys[hidden + at],
      saved[label],
    ]);
  const savePng = () => {
    const legend = classes.map((name, label) => {
      const { character, ink } = marker(label);
      return [`${character} ${words(name)}`, ink];
    });
    const canvases = [...(box.current?.querySelectorAll("canvas") ?? [])];
    if (canvases.length) saveSideBySide(canvases, captions, legend);
  };
  return (
    <Exports
      name="points"
      header={[...axes.map(words), t("label")]}
      rows={rows}
      onPicture={savePng}
    >
      {t("legend")}
    </Exports>
  );
}

function saveSideBySide(canvases: HTMLCanvasElement[], captions: string[], legend: string[][]) {
  const [{ width, height }] = canvases;
  const head = captions.length && 24 * devicePixelRatio;
  const whole = document.createElement("canvas");
  Object.assign(whole, { width: width * canvases.length, height: height + head });
  const pen = whole.getContext("2d") as CanvasRenderingContext2D;
  pen.font = `${12 * devicePixelRatio}px system-ui`;
  Object.assign(pen, { fillStyle: getComputedStyle(document.body).color, textAlign: "right" });
  canvases.forEach((canvas, index) => {
    pen.drawImage(canvas, index * width, head);
    pen.fillText(captions[index] ?? "", (index + 1) * width - 4, 0.7 * head, width);
  });
  savePicture("boundary", whole, legend);
}
