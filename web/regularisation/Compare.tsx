import { training } from "../digits/model";
import { Pad } from "../digits/Pad";
import { setLink } from "../link";
import { t } from "../messages/regularisation";
import { t as shell } from "../messages/shell";
import type { Curve } from "../runtime/jobs";
import { Chart } from "../ui/Chart";
import { Lambda, Setting } from "../ui/controls";
import { count } from "../ui/format";
import { Alert } from "../ui/notices";
import { Panel } from "../ui/Panel";
import { Legend, Signed } from "../ui/pictures";
import { JobBar } from "../ui/training";
import { settings, show } from "./problem";
import { letter, RunTable, title } from "./RunTable";
import { entries, job, MOST_PINS, pinPadRun, pins, updateTrials } from "./runs";

export function Compare() {
  return (
    <>
      <Runs />
      <Pad />
      <Costs />
      <RunWeights />
    </>
  );
}

function Runs() {
  const choices = (["compare", "compare-models", "compare-solvers"] as const).map((name) => (
    <button
      type="button"
      key={name}
      data-testid={name}
      aria-pressed={show.value === name}
      onClick={() => {
        setLink({ show: name });
        updateTrials();
      }}
    >
      {t(`ask.${name}`)}
    </button>
  ));
  const descends = settings.value.solver === "gd" || show.value === "compare-solvers";
  const full = pins.value.length >= MOST_PINS;
  return (
    <Panel name="compare" title={t("compare")} actions={choices}>
      <div class="row run-settings">
        <Lambda kind="digits" onChange={updateTrials} onSlide={updateTrials} />
        {show.value !== "compare-solvers" && (
          <Setting kind="digits" name="solver" onChange={updateTrials} />
        )}
        {descends && <Setting kind="digits" name="alpha" onChange={updateTrials} />}
        {descends && <Setting kind="digits" name="steps" onChange={updateTrials} />}
      </div>
      <RunTable />
      <JobBar job={job} idle={t(full ? "full" : `hint.${comparison()}`, { most: MOST_PINS })} />
      <Alert message={job.error.value} />
      <Alert message={entries.value.at(-1)?.run?.note} note />
      <div class="row">
        <button
          type="button"
          data-testid="pin-pad"
          disabled={full || training.state.value !== "idle"}
          onClick={pinPadRun}
        >
          {t("pinPad")}
        </button>
      </div>
    </Panel>
  );
}

const comparison = () =>
  show.value === "compare-models"
    ? "models"
    : show.value === "compare-solvers"
      ? "solvers"
      : "pins";

function Costs() {
  const running = entries.value.find((entry) => !entry.run);
  const curves = entries.value.map(
    (entry): Curve =>
      (entry === running ? job.progress.value : entry.run)?.curve ?? { steps: [], costs: [] },
  );
  // Beside a thousand steps, ten are lost on a linear axis. A logarithmic one has no step 0.
  const log = curves.some(({ steps }) => steps[steps.length - 1] > 60);
  const from = log ? 1 : 0;
  const series = curves.map(({ steps, costs }, place) => ({
    label: letter(place),
    x: steps.slice(from),
    y: costs.slice(from),
  }));
  const whole = (step: number) => (Number.isInteger(step) ? count(step) : "");
  return (
    <Panel name="costs" title={t("costs")} hint={t("costsHint")}>
      <Chart
        name="costs"
        x={{ label: shell("stepAxis"), log, format: whole }}
        y={{ label: shell("cost") }}
        series={series}
      />
    </Panel>
  );
}

function RunWeights() {
  return (
    <Panel name="compare-weights" title={t("runWeights")} hint={t("runWeightsHint")}>
      {entries.value.map(({ settings, run }, place) => (
        <figure class="run-weights">
          <figcaption class="row hint">
            <span class="grow">
              <b>{letter(place)}</b> {title(settings)}
            </span>
            {run && <Legend limit={run.weights.limit} />}
          </figcaption>
          <div class="weights">
            {Array.from({ length: 10 }, (_, digit) => (
              <Signed
                sketch={run?.weights.sketches[digit]}
                limit={run?.weights.limit ?? 1}
                label={t("runWeightsOf", { run: letter(place), digit })}
              />
            ))}
          </div>
        </figure>
      ))}
    </Panel>
  );
}
