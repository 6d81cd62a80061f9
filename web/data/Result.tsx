/** The model's scores and settings, and where it goes wrong. */
import { useSignal } from "@preact/signals";
import { openPoints, type PointSet } from "../2d/points";
import { setLink } from "../link";
import { say } from "../messages";
import { t } from "../messages/data";
import { t as shell } from "../messages/shell";
import { call, newestOnly } from "../runtime/jobs";
import { type Key, type Kind, named } from "../settings";
import { Confusion, ConfusionExports } from "../ui/Confusion";
import { choiceName, MoreSettings, RetrainForm, Setting } from "../ui/controls";
import { count, percent } from "../ui/format";
import { Alert } from "../ui/notices";
import { Panel } from "../ui/Panel";
import { CostCurve, JobBar, Scores } from "../ui/training";
import {
  changed,
  failure,
  type Learnt,
  learning,
  nameOf,
  retrain,
  type Study,
  sourceOf,
} from "./study";

interface Props {
  study: Study;
  learnt: Learnt;
}

const MANY_CLASSES = 30;
const points = call<{ name: string }, PointSet>("data.results.points");
const slide = newestOnly(retrain);

export function Result({ study, learnt }: Props) {
  const { train, test, cost, curve, note } = learnt;
  const kind = study.kind === "digits" ? "digits" : "table";
  const failed = failure.value?.source ? null : failure.value?.error;

  // A preset clears the other settings, but the label column belongs to the file.
  const takePreset = () => {
    setLink({ target: learnt.asked.target ?? null });
    retrain();
  };
  const toPlane = async () => {
    const set = await points({ name: nameOf(sourceOf(study)) });
    const { target: _, holdout: __, ...settings } = named.value;
    if (set) openPoints(set, settings);
  };
  const presets = <Setting kind={kind} name="preset" onChange={takePreset} />;
  return (
    <Panel name="result" title={t("result")} actions={presets}>
      <Scores train={train.accuracy} test={test?.accuracy} cost={cost} />
      <Baseline learnt={learnt} />
      <RetrainForm kind={kind} retrain={(live) => (live ? slide(true) : retrain())}>
        <FileSettings kind={kind} binary={study.classes.length === 2} />
      </RetrainForm>
      <JobBar job={learning} idle={changed.value ? t("changed") : recipe(study, learnt)} />
      <Alert message={failed} />
      <Alert message={failed ? null : note} note />
      {kind === "table" && learnt.features === 2 && (
        <button type="button" class="primary" data-testid="to-plane" onClick={toPlane}>
          {t("plane")}
        </button>
      )}
      {learnt.asked.solver === "gd" && (
        <CostCurve curve={learning.progress.value?.curve ?? curve} />
      )}
    </Panel>
  );
}

/** Names the folded settings that change the answers, so that none acts unseen. */
function recipe({ settings, classes }: Study, { train }: Learnt) {
  const binary = classes.length === 2;
  const model =
    binary && settings.model === "sigmoid" ? t("binary") : choiceName("model", settings.model);
  return [
    t("trainedOn", { model, rows: count(train.rows) }),
    settings.degree !== 1 && `${shell("setting.degree")} ${settings.degree}`,
    binary && settings.threshold !== 0.5 && `${shell("setting.threshold")} ${settings.threshold}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function Baseline({ learnt: { train, test, baseline } }: { learnt: Learnt }) {
  const { rows, accuracy } = test ?? train;
  const toBeat = baseline[1] ?? baseline[0];
  const bar = (label: string, share: number, id: string) => (
    <>
      <span>{label}</span>
      <i class={id} style={{ "--share": share }} />
      <b data-testid={id} data-value={share}>
        {percent(share, 1)}
      </b>
    </>
  );
  return (
    <>
      <div class="versus" aria-hidden="true">
        {bar(t("thisModel"), accuracy, "achieved")}
        {bar(t("baseline"), toBeat, "baseline")}
      </div>
      <p class="hint" role="status">
        {t(test ? "againstTest" : "againstTrain", {
          rows: count(rows),
          accuracy: percent(accuracy, 1),
          baseline: percent(toBeat, 1),
        })}
      </p>
    </>
  );
}

export function FileSettings({ kind, binary }: { kind: Kind; binary: boolean }) {
  const names: Key[] =
    kind === "digits"
      ? ["features", "model", "solver", "scale"]
      : ["model", "solver", "scale", "degree", "holdout", "seed"];
  return <MoreSettings kind={kind} names={binary ? [...names, "threshold"] : names} />;
}

/** For a digit model that was trained elsewhere. */
export function Marked({ study: { pad, notes } }: { study: Study }) {
  return (
    <Panel name="result" title={t("scored")} hint={t("scoredHint")}>
      <Scores train={pad?.train.accuracy} test={pad?.test.accuracy} />
      {notes.map((note) => (
        <p class="alert note" role="status" data-testid="layout">
          {say(note)}
        </p>
      ))}
    </Panel>
  );
}

export function Errors({ study: { classes }, learnt: { train, test } }: Props) {
  const wanted = useSignal(false);
  const show = () => {
    wanted.value = true;
  };
  const drawn = classes.length <= MANY_CLASSES || wanted.value;
  return (
    <Panel
      name="confusion"
      title={t("confusion")}
      hint={t(test ? "confusionTest" : "confusionTrain")}
      actions={drawn && <ConfusionExports classes={classes} marks={test ?? train} />}
    >
      {drawn ? (
        <Confusion classes={classes} marks={test ?? train} />
      ) : (
        <button type="button" onClick={show}>
          {t("showMatrix", { count: classes.length })}
        </button>
      )}
    </Panel>
  );
}
