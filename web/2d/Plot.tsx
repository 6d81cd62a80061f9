import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { language } from "../messages";
import { t } from "../messages/plane";
import type { Numbers } from "../runtime/contract";
import { call, newestOnly } from "../runtime/jobs";
import { figure, percent } from "../ui/format";
import { dark } from "../ui/theme";
import { Editor } from "./editing";
import type { Fit } from "./model";
import { marker, paint } from "./paint";
import { type Place, type Sheet, words } from "./points";

interface Props {
  sheet: Sheet;
  fit?: Fit;
  label: string;
}

/** The points under a model's shading and boundary, ready to be edited. */
export function Plot({ sheet, fit, label }: Props) {
  const editor = useMemo(() => new Editor(), [sheet.source]);
  const canvas = useRef<HTMLCanvasElement>(null);

  // An observer reports once at the start, just before the browser paints: one drawing a frame.
  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    editor.canvas = element;
    const observer = new ResizeObserver(() => paint(element, sheet, fit));
    observer.observe(element);
    return () => observer.disconnect();
  }, [sheet, fit, dark.value, language.value]);

  return (
    <div class="plot">
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it has its own keys */}
      <canvas
        ref={canvas}
        role="application"
        tabIndex={0}
        aria-label={label}
        aria-describedby="plane-keys"
        data-testid="plane"
        {...editor.handlers}
      />
      <Reading key={sheet.source} editor={editor} sheet={sheet} fit={fit} />
    </div>
  );
}

const probe = call<Place & { rule: Fit["rule"] }, Numbers>("plane.probe");

/** The cursor, with the model's probabilities at that place. */
function Reading({ editor, sheet, fit }: { editor: Editor; sheet: Sheet; fit?: Fit }) {
  const [at, held] = [editor.cursor.value, editor.held.value];
  const chances = useSignal<[label: number, probability: number][]>([]);
  const ask = useMemo(
    () =>
      newestOnly(async ({ x, y, fit }: Place & { fit: Fit }) => {
        const found = (await probe({ x, y, rule: fit.rule })) ?? [];
        chances.value = Array.from(found, (probability, i) => [fit.classes[i], probability]);
      }),
    [],
  );
  useLayoutEffect(() => {
    if (at && fit) ask({ ...at, fit });
    else chances.value = [];
  }, [at, fit]);

  const live = <div class="unseen" role="status" />;
  if (!at) return live;
  const { scale } = editor;
  const [left, top] = [scale.across(at.x), scale.down(at.y)];
  const position = { left: `${left}px`, top: `${top}px` };
  const onPoint = at.index !== undefined;
  const name = (label: number) => words(sheet.classes[label] ?? "");
  const place = `(${figure(at.x)}, ${figure(at.y)})`;
  const likeliest = chances.value.toSorted((a, b) => b[1] - a[1]).slice(0, 3);
  const spoken = [
    onPoint && t(held ? "carrying" : "pointOf", { name: name(sheet.points.labels[at.index ?? 0]) }),
    place,
    ...likeliest.map(([label, probability]) => `${name(label)} ${percent(probability, 1)}`),
  ];
  // It keeps to the side of the cursor that has room.
  const shift = `${(-100 * left) / (scale.left + scale.width)}% ${top > 110 ? "calc(-100% - 20px)" : "20px"}`;
  return (
    <>
      <div class="unseen" role="status">
        {at.keyboard && spoken.filter(Boolean).join(", ")}
      </div>
      {(onPoint || at.keyboard) && (
        <i class={`cursor ${onPoint ? "on-point" : ""} ${held ? "held" : ""}`} style={position} />
      )}
      <div class="reading" data-testid="reading" style={{ ...position, translate: shift }}>
        <span class="hint">{place}</span>
        {likeliest.map(([label, probability]) => (
          <span key={label}>
            <Marker label={label} /> <span>{name(label)}</span> <b>{percent(probability, 1)}</b>
          </span>
        ))}
      </div>
    </>
  );
}

export function Marker({ label }: { label: number }) {
  const { path, ink } = marker(label);
  return (
    <svg class="marker" viewBox="-6 -6 12 12" aria-hidden="true">
      <path d={path} fill={ink} />
    </svg>
  );
}
