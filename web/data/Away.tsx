/** Putting the model to use: answers for a second file, and files to take away. */
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../messages/data";
import type { Message } from "../runtime/contract";
import { call, Job } from "../runtime/jobs";
import { Table } from "../ui/Exports";
import { count, percent } from "../ui/format";
import { Alert } from "../ui/notices";
import { contentOf, FileButton } from "../ui/open";
import { Panel } from "../ui/Panel";
import { save } from "../ui/save";
import { JobBar } from "../ui/training";
import { Notes } from "./Preview";
import { fromFile, type Source } from "./sources";
import { nameOf, type Study } from "./study";

interface Answers {
  count: number;
  rows: [line: number, label: string, probability: number][];
  notes: Message[];
}

const NAMED_INPUTS = 12;
const predicting = new Job<object, never, Answers>("data.results.predict");

/** Saves the file that a function of py/page/data/results.py makes. */
function Download({ label, make }: { label: string; make: string }) {
  const busy = useSignal(false);
  const start = async () => {
    busy.value = true;
    const file = await call<object, { name: string; content: BlobPart }>(`data.results.${make}`)(
      {},
    );
    busy.value = false;
    if (file) save(file.name, file.content);
  };
  return (
    <button type="button" data-testid={`save-${make}`} aria-busy={busy.value} onClick={start}>
      <span aria-hidden="true">{busy.value ? "…" : "↓"}</span> {label}
    </button>
  );
}

export function Predictions({ study }: { study: Study }) {
  const answers = useSignal<(Answers & { source: Source }) | null>(null);
  const error = useSignal<Message | null | undefined>(null);
  const newest = useRef<Source | null>(null);

  async function predict(source: Source) {
    const isRead = answers.peek()?.source === source;
    newest.current = source;
    const { content = null, error: refused } = isRead ? {} : await contentOf(source.data);
    if (newest.current !== source) return;
    const found = refused ? undefined : await predicting.run({ key: source.key, content });
    if (newest.current !== source) return;
    error.value = refused ?? predicting.error.value;
    if (found || error.value) answers.value = found ? { ...found, source } : null;
  }

  // The answers on show are always the present model's.
  useEffect(() => {
    if (newest.current) predict(newest.current);
  }, [study]);
  useEffect(() => () => predicting.control("stop"), []);

  const found = answers.value;
  const { inputs } = study;
  const names = inputs.slice(0, NAMED_INPUTS).join(", ") + (inputs[NAMED_INPUTS] ? ", …" : "");
  const hint = t(study.weights ? "predictionsHint" : "predictionsDigits");
  return (
    <Panel name="predictions" title={t("predictions")} hint={hint}>
      {names && <p class="hint">{t("needs", { names })}</p>}
      <div class="row">
        <FileButton
          label={t("chooseSecond")}
          testId="second-file"
          onFile={(file) => predict(fromFile(file))}
        />
        {found && <Download label="predictions.csv" make="predictions_csv" />}
      </div>
      {!found && predicting.state.value !== "idle" && <JobBar job={predicting} />}
      <Alert message={error.value} />
      <p role="status" class="hint" data-testid="answered">
        {found &&
          t("answered", {
            name: nameOf(found.source),
            count: count(found.count),
            shown: found.rows.length,
          })}
      </p>
      {found && (
        <>
          <Table
            label={t("predictions")}
            header={[t("line"), t("answer"), t("probability")]}
            rows={found.rows.map(([line, label, p]) => [line, label, percent(p, 1)])}
          />
          <Notes notes={found.notes} testId="second-notes" />
        </>
      )}
    </Panel>
  );
}

export function Downloads({ digits }: { digits: boolean }) {
  return (
    <Panel name="downloads" title={t("downloads")}>
      <div class="downloads">
        <Download label={t("modelFile")} make="model_file" />
        <p class="hint">{t("modelFileHint")}</p>
        <Download label="theta.txt" make="theta" />
        <p class="hint">{t(digits ? "thetaDigits" : "thetaHint")}</p>
        <Download label={t("script")} make="script" />
        <p class="hint">{t("scriptHint")}</p>
      </div>
    </Panel>
  );
}
