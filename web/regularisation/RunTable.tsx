import { signal, useSignalEffect } from "@preact/signals";
import { EMPTY, fit, type Subject, subject } from "../digits/reading";
import { t } from "../messages/regularisation";
import { t as shell } from "../messages/shell";
import { t as words } from "../messages/sweep";
import { call, newestOnly } from "../runtime/jobs";
import { python } from "../runtime/python";
import type { Settings } from "../settings";
import { choiceName } from "../ui/controls";
import { count, duration, figure, percent } from "../ui/format";
import { saveCsv } from "../ui/save";
import { type Entry, entries, MOST_PINS, pins, type Run, togglePin } from "./runs";

interface Answer {
  digit: number;
  sure: boolean;
  probability: number;
}

const answers = signal(new Map<Run, Answer | undefined>());
const read = call<Subject & { files: Uint8Array[]; fit: boolean }, Answer[]>("compare.read");
const ask = newestOnly(async ([runs, drawn, fit]: [Run[], Subject, boolean]) => {
  const found = await read({ ...drawn, fit, files: runs.map((run) => run.file) });
  answers.value = new Map(runs.map((run, place) => [run, found?.[place]]));
});

export const letter = (place: number) => String.fromCharCode(65 + place);

/** A model from a file names no built-in digits, and may not say how it was trained. */
export function title({ data, model, lambda, solver }: Settings) {
  const origin = data ? `λ ${lambda} · ${choiceName("solver", solver)}` : t("fromFile");
  return `${choiceName("model", model)} · ${origin}`;
}

function details({ settings, run }: Entry) {
  const { data, features, solver, alpha, steps, scale, seed } = settings;
  return [
    run && data && t("rowsOf", { rows: count(run.train.rows), data }),
    choiceName("features", features),
    scale === "standard" && choiceName("scale", scale),
    solver === "gd" && t("descent", { alpha, steps: count(Number(steps)) }),
    Number(seed) > 0 && `${shell("setting.seed")} ${seed}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

type Column = [label: string, of: (run: Run) => number | null | undefined, (n: number) => string];

const columns = (): Column[] => [
  [words("training"), (run) => run.train.accuracy, percent],
  [words("validation"), (run) => run.validation, percent],
  [t("test"), (run) => run.test.accuracy, percent],
  [shell("cost"), (run) => (run.settings.data ? run.cost : null), (cost) => figure(cost, 4)],
  [t("time"), (run) => run.seconds || null, duration],
];

function save() {
  const header = [t("run"), ...columns().map(([label]) => label)];
  const rows = entries.value.map((entry, place) => [
    `${letter(place)}: ${title(entry.settings)} · ${details(entry)}`,
    ...columns().map(([, of]) => entry.run && of(entry.run)),
  ]);
  saveCsv("runs", header, rows);
}

export function RunTable() {
  useSignalEffect(() => {
    const runs = entries.value.flatMap((entry) => entry.run ?? []);
    if (python.state.value === "ready") ask([runs, subject.value, fit.value]);
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must take the focus
    <section class="scroll tall" tabIndex={0} aria-label={shell("tableOf", { name: t("run") })}>
      <table class="runs" data-testid="runs">
        <thead>
          <tr>
            <th scope="col">{t("run")}</th>
            <th scope="col">{t("reads")}</th>
            {columns().map(([label]) => (
              <th scope="col">{label}</th>
            ))}
            <td>
              <button type="button" class="quiet" title={shell("saveCsv")} onClick={save}>
                CSV
              </button>
            </td>
          </tr>
        </thead>
        <tbody>
          {entries.value.map((entry, place) => (
            <Row entry={entry} name={letter(place)} />
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Row({ entry, name }: { entry: Entry; name: string }) {
  const { run } = entry;
  const answer = run && subject.value !== EMPTY ? answers.value.get(run) : undefined;
  const pinned = pins.value.includes(entry);
  return (
    <tr>
      <th scope="row">
        {name}: {title(entry.settings)}
        <small>{details(entry)}</small>
      </th>
      <td class="reads" data-label={t("reads")} aria-live="polite">
        <b data-testid="run-answer">{answer && (answer.sure ? answer.digit : "?")}</b>{" "}
        {answer?.sure && percent(answer.probability, 0)}
      </td>
      {columns().map(([label, of, format]) => {
        const value = run && of(run);
        return (
          <td data-label={label} data-value={value}>
            {value == null ? "–" : format(value)}
          </td>
        );
      })}
      <td>
        <button
          type="button"
          aria-label={`${t(pinned ? "unpin" : "pin")} ${name}`}
          disabled={!run || (!pinned && pins.value.length >= MOST_PINS)}
          onClick={() => togglePin(entry)}
        >
          {t(pinned ? "unpin" : "pin")}
        </button>
      </td>
    </tr>
  );
}
