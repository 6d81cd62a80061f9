import { t } from "../messages/digits";
import { rules } from "../settings";
import { MoreSettings, RetrainForm, Setting } from "../ui/controls";
import { count, duration } from "../ui/format";
import { Alert } from "../ui/notices";
import { Panel } from "../ui/Panel";
import { CostCurve, JobBar, Scores } from "../ui/training";
import { changed, figures, report, retrain, training, untaught } from "./model";

const PRESETS = rules.preset.choices?.filter((preset) => preset !== "course-binary");

export function Trainer() {
  const { train, test, cost, curve } = figures.value;
  const { seconds, note } = report.value;
  const summary = t(seconds == null ? "pretrained" : "trainedIn", {
    rows: count(report.value.train.rows),
    tests: count(report.value.test.rows),
    time: duration(seconds ?? 0),
  });
  const presets = <Setting kind="digits" name="preset" choices={PRESETS} onChange={retrain} />;

  return (
    <Panel name="model" title={t("model")} actions={presets}>
      <RetrainForm kind="digits" retrain={retrain}>
        <MoreSettings kind="digits" names={["data", "features", "model", "solver"]} />
      </RetrainForm>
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
