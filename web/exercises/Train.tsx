/** The last step: the student's functions learn the digits, and read the pad. */
import { useLayoutEffect } from "preact/hooks";
import { Answer } from "../digits/Answer";
import { training } from "../digits/model";
import { Pad } from "../digits/Pad";
import { arrivals, link, openLink, setLink } from "../link";
import { t } from "../messages/exercises";
import { t as shell } from "../messages/shell";
import { Setting } from "../ui/controls";
import { count, duration } from "../ui/format";
import { Alert } from "../ui/notices";
import { Panel } from "../ui/Panel";
import { CostCurve, Scores } from "../ui/training";
import { USED } from "./catalogue";
import { Prose } from "./Prose";
import { Result } from "./Result";
import { RunButtons } from "./RunButtons";
import * as saved from "./saved";
import { busy } from "./student";
import { adopt, DEFAULTS, error, outcome, progress, train, trained } from "./training";

const NO_CURVE = { steps: [], costs: [] };

export function Train() {
  useLayoutEffect(
    () => setLink({ ...DEFAULTS, ...link.peek(), preset: DEFAULTS.preset }),
    [arrivals.value],
  );
  const model = trained.value;
  const onPad = model?.report === training.result.value;
  const report = model?.report;
  return (
    <>
      <Panel name="own-training" title={t("train.title")}>
        <Prose text={t("train.task")} />
        <ul class="whose">
          {USED.map((name) => (
            <li class={saved.begun(name) ? "own" : undefined}>
              {t(saved.begun(name) ? "yours" : "labs", { name: t(`${name}.name`) })}
            </li>
          ))}
        </ul>
        <Controls />
        <Alert message={error.value} />
        <div role="status">
          <Outcome />
        </div>
      </Panel>
      <Panel name="own-curve" title={t("curve")} hint={t("curveHint")}>
        <CostCurve curve={progress.value?.curve ?? model?.curve ?? NO_CURVE} height={170} />
        <Scores train={report?.train.accuracy} test={report?.test.accuracy} cost={report?.cost} />
        {model && (
          <button
            type="button"
            class="quiet"
            data-testid="own-model"
            onClick={() => (onPad ? openLink({ view: "digits", ...model.named }) : adopt(model))}
          >
            {t(onPad ? "inspect" : "backOnPad")}
          </button>
        )}
      </Panel>
      {onPad && (
        <div class="panels own-pad">
          <Pad />
          <Answer />
        </div>
      )}
    </>
  );
}

function Controls() {
  const now = progress.value;
  const words = now && [
    shell("stepNumber", { step: count(now.step) }),
    shell("secondsLeft", { seconds: count(Math.ceil(now.secondsLeft)) }),
  ];
  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        train();
      }}
    >
      <div class="fields">
        {(["lambda", "alpha", "steps"] as const).map((name) => (
          <Setting key={name} kind="digits" name={name} />
        ))}
      </div>
      <div class="job">
        <RunButtons label={t("trainNow")} />
        {busy.value && (
          <label data-testid="own-progress" data-step={now?.step}>
            <progress value={now?.done ?? 0} />
            <span>{words?.join(" · ") ?? shell("working")}</span>
          </label>
        )}
      </div>
    </form>
  );
}

function Outcome() {
  if (!outcome.value) return null;
  const { verdict, exercise } = outcome.value;
  const model = trained.value;
  const headline =
    verdict.passed && model
      ? t("trained", { time: duration(model.seconds), right: count(model.right) })
      : exercise && verdict.hint !== "stopped"
        ? t("mendFirst", { name: t(`${exercise}.name`) })
        : t("notTrained");
  return <Result verdict={verdict} headline={headline} />;
}
