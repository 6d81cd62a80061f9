import { t } from "../messages/shell";
import { percent } from "./format";
import { SnapshotButton } from "./Snapshot";
import { saveCsv } from "./save";
import type { Marks } from "./training";

interface Props {
  classes: (string | number)[];
  marks: Marks;
  /** [true class, answer], as positions. */
  picked?: [number, number] | null;
  onPick?: (cell: [number, number]) => void;
}

/** True classes down, answers across, with each class's recall and precision at the edges. */
export function Confusion({ classes, marks, picked, onPick }: Props) {
  const worst = marks.confusion.reduce(
    (most, row, truth) =>
      Math.max(most, ...Array.from(row, (n, answer) => (answer === truth ? 0 : n))),
    1,
  );
  const cell = (truth: number, answer: number, n: number) => (
    <td
      class={truth === answer ? "right" : ""}
      style={{ "--share": truth === answer ? 0 : n / worst }}
    >
      {onPick && n > 0 ? (
        <button
          type="button"
          aria-label={t("confusionCell", { n, truth: classes[truth], answer: classes[answer] })}
          aria-pressed={picked?.[0] === truth && picked[1] === answer}
          onClick={() => onPick([truth, answer])}
        >
          {n}
        </button>
      ) : (
        n || "·"
      )}
    </td>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must take the focus
    <section class="scroll tall" tabIndex={0} aria-label={t("confusion")}>
      <table class="confusion" data-testid="confusion">
        <thead>
          <tr>
            <th scope="col">{t("confusionCorner")}</th>
            {classes.map((name) => (
              <th scope="col">{name}</th>
            ))}
            <th scope="col">{t("recall")}</th>
          </tr>
        </thead>
        <tbody>
          {marks.confusion.map((row, truth) => (
            <tr>
              <th scope="row">{classes[truth]}</th>
              {Array.from(row, (n, answer) => cell(truth, answer, n))}
              <td>{percent(marks.recall[truth], 1)}</td>
            </tr>
          ))}
          <tr>
            <th scope="row">{t("precision")}</th>
            {marks.precision.map((share) => (
              <td>{percent(share, 1)}</td>
            ))}
          </tr>
        </tbody>
      </table>
    </section>
  );
}

/** For the head of the panel that holds the matrix. */
export function ConfusionExports({ classes, marks }: Props) {
  const save = () =>
    saveCsv(
      "confusion",
      [t("confusionCorner").replace("\n", " "), ...classes.map(String)],
      marks.confusion.map((row, truth) => [classes[truth], ...row]),
    );
  return (
    <>
      <SnapshotButton name="confusion" of=".confusion" />
      <button type="button" class="quiet" title={t("saveCsv")} onClick={save}>
        CSV
      </button>
    </>
  );
}
