import { signal, useSignalEffect } from "@preact/signals";
import { t } from "../messages/digits";
import type { Numbers } from "../runtime/contract";
import { call, newestOnly } from "../runtime/jobs";
import { Confusion, ConfusionExports } from "../ui/Confusion";
import { Table } from "../ui/Exports";
import { percent } from "../ui/format";
import { Panel } from "../ui/Panel";
import { DIGITS } from "./Answer";
import { Gallery } from "./Gallery";
import { report } from "./model";

interface Cell {
  truth: number;
  answer: number;
}

interface Found {
  count: number;
  pictures: Numbers[];
  confidence: Numbers;
}

const mistakes = call<Cell, Found>("digits.mistakes");
const cell = signal<Cell | null>(null);
const found = signal<(Cell & Found) | null>(null);

const look = newestOnly(async (at: Cell) => {
  const digits = await mistakes(at);
  found.value = digits ? { ...at, ...digits } : null;
});

export function Mistakes() {
  useSignalEffect(() => {
    if (report.value && cell.value) look(cell.value);
  });
  const digits = found.value;
  const exports = <ConfusionExports classes={DIGITS} marks={report.value.test} />;
  return (
    <Panel name="mistakes" title={t("mistakes")} hint={t("mistakesHint")} actions={exports}>
      <Confusion
        classes={DIGITS}
        marks={report.value.test}
        picked={cell.value && [cell.value.truth, cell.value.answer]}
        onPick={([truth, answer]) => {
          cell.value = { truth, answer };
        }}
      />
      {digits && (
        <>
          <p class="hint" role="status">
            {t("cellShown", { ...digits })}
          </p>
          <Gallery
            name="mistakes"
            pictures={digits.pictures}
            label={(i) => t("mistake", { ...digits, share: percent(digits.confidence[i], 0) })}
          />
        </>
      )}
    </Panel>
  );
}

export function ByDigit() {
  const { train, test } = report.value;
  const rows = DIGITS.map((digit) => [
    digit,
    percent(train.recall[digit], 1),
    percent(test.recall[digit], 1),
  ]);
  return (
    <Panel name="table" title={t("byDigit")} hint={t("byDigitHint")}>
      <Table
        label={t("byDigit")}
        header={[t("digit"), t("training"), t("test")]}
        rows={[...rows, [t("all"), percent(train.accuracy), percent(test.accuracy)]]}
      />
    </Panel>
  );
}
