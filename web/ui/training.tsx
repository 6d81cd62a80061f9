/** What any view shows of a training run. */
import type { ReadonlySignal } from "@preact/signals";
import { t } from "../messages/shell";
import type { Command, Numbers } from "../runtime/contract";
import type { Curve } from "../runtime/jobs";
import { Chart } from "./Chart";
import { count, figure, percent } from "./format";

/** `marks` in py/page/common.py. */
export interface Marks {
  rows: number;
  accuracy: number;
  recall: (number | null)[];
  precision: (number | null)[];
  confusion: Numbers[];
}

interface Running {
  state: ReadonlySignal<string>;
  progress: ReadonlySignal<{ done: number; step?: number; secondsLeft?: number } | null>;
  control(command: Command): void;
}

/** Progress with Pause, Step and Stop. At rest it shows `idle` at the same height. */
export function JobBar({ job, idle }: { job: Running; idle?: string }) {
  const [state, progress] = [job.state.value, job.progress.value];
  if (state === "idle") return <p class="job hint">{idle}</p>;
  const button = (command: Command) => (
    <button type="button" data-testid={command} onClick={() => job.control(command)}>
      {t(command)}
    </button>
  );
  const words = [
    progress?.step !== undefined && t("stepNumber", { step: count(progress.step) }),
    (progress?.secondsLeft ?? 0) >= 1 &&
      t("secondsLeft", { seconds: Math.round(progress?.secondsLeft ?? 0) }),
  ];
  return (
    <div class="job">
      <label>
        <progress value={progress?.done ?? 0} />
        <span>{words.filter(Boolean).join(" · ") || t("working")}</span>
      </label>
      {button(state === "paused" ? "resume" : "pause")}
      {button("step")}
      {button("stop")}
    </div>
  );
}

/** Training and test accuracy side by side, and the cost. Undefined stands for "not known". */
export function Scores({ train, test, cost }: Partial<Record<"train" | "test" | "cost", number>>) {
  const score = (id: string, label: string, value: number | undefined, text: string) => (
    <div>
      <dt>{label}</dt>
      <dd data-testid={id} data-value={value}>
        {text}
      </dd>
    </div>
  );
  return (
    <dl class="scores">
      {score("train-accuracy", t("trainAccuracy"), train, percent(train))}
      {score("test-accuracy", t("testAccuracy"), test, percent(test))}
      {score("cost", t("cost"), cost, cost == null ? "–" : figure(cost, 4))}
    </dl>
  );
}

export function CostCurve({ curve, height = 120 }: { curve: Curve; height?: number }) {
  const whole = (step: number) => (Number.isInteger(step) ? count(step) : "");
  return (
    <Chart
      name="cost"
      height={height}
      x={{ label: t("stepAxis"), format: whole }}
      y={{ label: t("cost") }}
      series={[{ label: t("costFalls"), x: curve.steps, y: curve.costs }]}
    />
  );
}
