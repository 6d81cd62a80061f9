import { useRef } from "preact/hooks";
import { t } from "../messages/digits";
import { FileButton, useDroppedFile } from "../ui/open";
import { Panel } from "../ui/Panel";
import { Ink } from "../ui/pictures";
import { openPicture } from "./picture";
import { EMPTY, earlier, fit, put, type Stroke, subject, undo } from "./reading";

type Pointer = PointerEvent & { currentTarget: Element };

/** With `pictures` it also takes a picture that is picked, dropped or pasted. */
export function Pad({ pictures = false }) {
  const pointer = useRef<number | null>(null);
  const { strokes, row } = subject.value;

  function start(event: Pointer) {
    if (event.button !== 0 || pointer.current !== null) return;
    pointer.current = event.pointerId;
    event.currentTarget.setPointerCapture(event.pointerId);
    put({ strokes: [...subject.value.strokes, points(event, [event])], row: null });
  }

  function extend(event: Pointer) {
    const { strokes } = subject.value;
    if (event.pointerId !== pointer.current || !strokes.length) return;
    // A fast pen reports more points than there are frames.
    const events = event.getCoalescedEvents?.();
    const stroke = [
      ...strokes[strokes.length - 1],
      ...points(event, events?.length ? events : [event]),
    ];
    subject.value = { strokes: [...strokes.slice(0, -1), stroke], row: null };
  }

  function end(event: Pointer) {
    if (event.pointerId === pointer.current) pointer.current = null;
  }

  return (
    <Panel name="pad" title={t("pad")}>
      <div
        class="pad"
        role="img"
        aria-label={t("padLabel")}
        data-testid="pad"
        onPointerDown={start}
        onPointerMove={extend}
        onPointerUp={end}
        onPointerCancel={end}
      >
        {row ? <Ink row={row} /> : <Strokes strokes={strokes} />}
        {subject.value === EMPTY && <span>{t("drawHere")}</span>}
      </div>
      <div class="row">
        <button type="button" data-testid="undo" disabled={!earlier.value.length} onClick={undo}>
          {t("undo")}
        </button>
        <button
          type="button"
          data-testid="clear"
          onClick={() => subject.value !== EMPTY && put(EMPTY)}
        >
          {t("clear")}
        </button>
        {pictures && <PictureButton />}
      </div>
      <label class="row hint">
        <input
          type="checkbox"
          checked={fit.value}
          onChange={() => {
            fit.value = !fit.value;
          }}
        />
        {t("fit")}
      </label>
      {!fit.value && <p class="hint">{t("fitOff")}</p>}
    </Panel>
  );
}

function PictureButton() {
  useDroppedFile(openPicture);
  return <FileButton label={t("openPicture")} accept="image/*" onFile={openPicture} />;
}

function points({ currentTarget }: Pointer, events: PointerEvent[]): Stroke {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const round = (value: number) => Math.round(value * 1e4) / 1e4;
  return events.map((at) => [
    round((at.clientX - left) / width),
    round((at.clientY - top) / height),
  ]);
}

/** The strokes that lie in the square `box`. */
export function Strokes({ strokes, box = [0, 0, 1] }: { strokes: Stroke[]; box?: number[] }) {
  const [left, top, side] = box;
  return (
    <svg class="strokes" viewBox={`${left} ${top} ${side} ${side}`} aria-hidden="true">
      {strokes.map((stroke) => (
        <path d={`M${stroke[0]}L${stroke.join(" ")}`} stroke-width={side * 0.045} />
      ))}
    </svg>
  );
}
