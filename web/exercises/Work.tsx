/** One exercise: its task, the editor, and what the check found. */
import { signal } from "@preact/signals";
import { Editor } from "../code/Editor";
import { message, t } from "../messages/exercises";
import { Alert } from "../ui/notices";
import { Panel } from "../ui/Panel";
import { type Exercise, SIGNATURES } from "./catalogue";
import { Files, Uploaded } from "./Files";
import { Formulas } from "./formulas";
import { Prose } from "./Prose";
import { Result } from "./Result";
import { RunButtons } from "./RunButtons";
import * as saved from "./saved";
import { alone, busy, check, student, type Verdict } from "./student";

const last = signal<{ exercise: Exercise; code: string; verdict: Verdict } | null>(null);

const run = (exercise: Exercise) =>
  alone(async () => {
    const code = saved.code(exercise);
    last.value = null;
    const verdict = await check(exercise, code);
    last.value = { exercise, code, verdict };
  });

export function Task({ exercise }: { exercise: Exercise }) {
  return (
    <Panel name="task" title={t(`${exercise}.title`)}>
      <Prose text={t(`${exercise}.task`)} />
      <Formulas exercise={exercise} />
      {SIGNATURES[exercise].map(([heading, shapes]) => (
        <p class="shapes">
          <b>{heading}</b>
          {shapes.replace("->", "→")}
        </p>
      ))}
      <Prose text={t(`${exercise}.tip`)} class="hint" />
    </Panel>
  );
}

export function Work({ exercise, onNext }: { exercise: Exercise; onNext(): void }) {
  const code = saved.code(exercise);
  const found = last.value?.exercise === exercise ? last.value : null;
  const passed = found?.verdict.passed;
  return (
    <Panel name="editor" title={t("yourCode")} actions={<Files exercise={exercise} />}>
      <Editor
        code={code}
        attributes={{
          "aria-label": `${t("yourCode")}. ${t("keys")}`,
          "data-testid": "exercise-code",
        }}
        onChange={(text) => saved.edit(exercise, text)}
        onRun={() => run(exercise)}
      />
      <Uploaded />
      <Alert message={saved.saving() ? null : message("unsaved")} />
      <div class="row">
        <RunButtons label={t("check")} onRun={() => run(exercise)} />
        <span class="hint keys">
          {busy.value ? t(student.state.value === "loading" ? "starting" : "running") : t("keys")}
        </span>
        {passed && (
          <button type="button" data-testid="exercise-next" onClick={onNext}>
            {t("next")}
          </button>
        )}
      </div>
      <div role="status">
        {found && <Result verdict={found.verdict} headline={t(passed ? "passed" : "failed")} />}
      </div>
      {found && found.code !== code && <p class="hint">{t("stale")}</p>}
    </Panel>
  );
}
