import { t } from "../messages/digits";
import { t as shell } from "../messages/shell";
import { rules, shown } from "../settings";
import { Lambda, Setting } from "../ui/controls";
import { count, duration } from "../ui/format";
import { Alert } from "../ui/notices";
import { Panel } from "../ui/Panel";
import { CostCurve, JobBar, Scores } from "../ui/training";
import { changed, figures, report, retrain, training, untaught } from "./model";

const PRESETS = rules.preset.choices?.filter((preset) => preset !== "course-binary");

export function Trainer() {
  const { train, test, cost, curve } = figures.value;
  const { seconds, note } = report.value;
  const descends = shown("digits").solver === "gd";
  const summary = t(seconds == null ? "pretrained" : "trainedIn", {
    rows: count(report.value.train.rows),
    tests: count(report.value.test.rows),
    time: duration(seconds ?? 0),
  });
  const presets = <Setting kind="digits" name="preset" choices={PRESETS} onChange={retrain} />;

  return (
    <Panel name="model" title={t("model")} actions={presets}>
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          retrain();
        }}
      >
        <div class="row">
          <Lambda kind="digits" onSlide={() => descends || retrain(true)} />
          <button type="submit" class="primary" data-testid="retrain">
            {shell("retrain")}
          </button>
        </div>
        <details>
          <summary>{shell("moreSettings")}</summary>
          <div class="fields">
            {(["data", "features", "model", "solver"] as const).map((name) => (
              <Setting key={name} kind="digits" name={name} />
            ))}
            <fieldset disabled={!descends}>
              <Setting kind="digits" name="alpha" />
              <Setting kind="digits" name="steps" />
            </fieldset>
          </div>
        </details>
      </form>
      <Scores train={train.accuracy} test={test?.accuracy} cost={cost} />
      <JobBar
        job={training}
        idle={changed.value ? t("changed") : untaught.value ? t("notLearnt") : summary}
      />
      <Alert message={training.error.value} />
      <Alert message={!training.error.value && !training.progress.value ? note : null} note />
      <CostCurve curve={curve} />
    </Panel>
  );
}
