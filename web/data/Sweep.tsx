import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { setLink } from "../link";
import { t } from "../messages/data";
import { SweepCharts, type SweepPoint } from "../regularisation/SweepCharts";
import { Job } from "../runtime/jobs";
import { count } from "../ui/format";
import { Alert } from "../ui/notices";
import { Panel } from "../ui/Panel";
import { JobBar } from "../ui/training";
import { type Learnt, retrain, type Study } from "./study";

type Progress = { points: SweepPoint[]; done: number };
type Found = Progress & { best: number; held: number };

const sweep = new Job<object, Progress, Found>("data.results.try_lambdas");
/** Rows × weights, up to which a sweep is over in a moment, and so is run unasked. */
const SMALL = 150_000;

interface Props {
  study: Study;
  learnt: Learnt;
}

/** A sweep holds for as long as only λ and the way to the optimum change. */
export function Sweep({ study, learnt }: Props) {
  const { lambda, preset, solver, alpha, steps, ...problem } = study.settings;
  const key = JSON.stringify([study.key, problem, learnt.use]);
  return <SweepOfProblem key={key} study={study} learnt={learnt} />;
}

function SweepOfProblem({ study, learnt }: Props) {
  const found = useSignal<Found | undefined>(undefined);
  const begun = useSignal(false);
  const run = async () => {
    begun.value = true;
    found.value = await sweep.run({}, 100);
  };
  const size = (study.weights?.names.length ?? learnt.features) * study.classes.length;
  const small = learnt.train.rows * size <= SMALL;
  useEffect(() => {
    if (small) run();
    return () => sweep.control("stop");
  }, []);

  const running = begun.value && sweep.state.value !== "idle";
  const { points = [] } = found.value ?? (running ? sweep.progress.value : null) ?? {};
  const take = (lambda: number) => {
    setLink({ lambda });
    retrain();
  };
  const best = found.value && { lambda: found.value.best, held: count(found.value.held) };
  const start = !running && !best && (
    <button type="button" data-testid="sweep" onClick={run}>
      {t("sweepRun")}
    </button>
  );
  return (
    <Panel name="lambdas" title={t("sweep")} hint={t("sweepHint")} actions={start}>
      <Alert message={begun.value ? sweep.error.value : null} />
      {(small || begun.value) && (
        <>
          <SweepCharts
            points={points}
            taken={Number(study.settings.lambda)}
            best={best?.lambda}
            onPick={take}
          />
          <div role="status" data-testid="sweep-best" data-value={best?.lambda}>
            {best && <p class="job">{t("sweepBest", best)}</p>}
          </div>
          {!best && <JobBar job={sweep} />}
        </>
      )}
    </Panel>
  );
}
