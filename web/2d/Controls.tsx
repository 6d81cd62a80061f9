import { computed } from "@preact/signals";
import { t } from "../messages/plane";
import { t as shell } from "../messages/shell";
import { rules, shown } from "../settings";
import { Lambda, Setting } from "../ui/controls";
import { count, figure, percent } from "../ui/format";
import { Alert } from "../ui/notices";
import { Panel } from "../ui/Panel";
import { CostCurve, JobBar, Scores } from "../ui/training";
import { change, failure, following, frame, retrain, training } from "./model";

const NO_CURVE = { steps: [], costs: [] };

/** Runs that are over in a blink show no bar, which would only flicker. */
const watchable = {
  state: computed(() =>
    training.progress.value && !following.value ? training.state.value : "idle",
  ),
  progress: training.progress,
  control: training.control.bind(training),
};
const twoClasses = computed(() => (frame.value?.classes.length ?? 2) === 2);

export function Controls() {
  const descends = shown("table").solver === "gd";
  const setting = (name: keyof typeof rules, choices?: string[]) => (
    <Setting kind="table" name={name} choices={choices} onChange={retrain} />
  );
  const replay = (
    <button type="submit" form="plane-settings" class="primary" data-testid="retrain">
      {shell("retrain")}
    </button>
  );
  return (
    <Panel name="fit" title={t("model")} actions={replay}>
      <form
        id="plane-settings"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          retrain("replay");
        }}
      >
        <Slider name="degree" label={t("degree")} step={1} />
        <div class="lambda">
          <span class="hint">{t("penalty")}</span>
          <Lambda kind="table" onChange={retrain} onSlide={() => retrain("follow")} />
        </div>
        <Threshold />
        <div class="solver">
          {setting("solver")}
          <fieldset disabled={!descends}>{setting("alpha")}</fieldset>
        </div>
        <details>
          <summary>{shell("moreSettings")}</summary>
          <div class="fields">
            {setting("scale")}
            {setting("model")}
            <fieldset disabled={!descends}>{setting("steps")}</fieldset>
            {setting("seed")}
            {setting("preset", presets())}
          </div>
        </details>
      </form>
      <Results />
    </Panel>
  );
}

/** Those made for tables, and any other that a link asks for. */
const presets = () => [...new Set(["best", "course-binary", `${shown("table").preset}`])];

function Threshold() {
  return (
    <fieldset disabled={!twoClasses.value}>
      <Slider name="threshold" label={shell("setting.threshold")} step={0.01} />
    </fieldset>
  );
}

function Slider(props: { name: "degree" | "threshold"; label: string; step: number }) {
  const { name, label, step } = props;
  const common = {
    "aria-label": shell(`setting.${name}`),
    min: rules[name].low,
    max: rules[name].high,
    step,
    value: shown("table")[name] ?? "",
    onInput: ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
      change({ [name]: currentTarget.value }, "follow"),
  };
  return (
    <div class="lambda">
      <span class="hint">{label}</span>
      <input type="range" data-testid={`${name}-slider`} {...common} />
      <input type="number" data-testid={name} {...common} />
    </div>
  );
}

function Results() {
  const now = frame.value;
  const summary =
    now &&
    t(now.test ? "trainedAndTested" : "trained", {
      rows: count(now.train.rows),
      tests: count(now.test?.rows ?? 0),
      norm: figure(now.norm),
    });
  const settled = now && training.state.value === "idle";
  return (
    <div class="results">
      <Scores train={now?.train.accuracy} test={now?.test?.accuracy} cost={now?.cost} />
      <p class="unseen" role="status">
        {settled && t("announce", { accuracy: percent(now.train.accuracy, 0) })}
      </p>
      <JobBar job={watchable} idle={summary} />
      <Alert message={failure.value} />
      <Alert message={failure.value ? null : now?.note} note />
      <CostCurve curve={now?.curve ?? NO_CURVE} height={150} />
    </div>
  );
}
