import { signal } from "@preact/signals";
import { linkTo, openLink } from "../link";
import { t } from "../messages/regularisation";
import { t as shell } from "../messages/shell";
import { count, figure, percent } from "../ui/format";
import { Alert } from "../ui/notices";
import { Panel } from "../ui/Panel";
import { Signed } from "../ui/pictures";
import { SnapshotButton } from "../ui/Snapshot";
import { saveCsv } from "../ui/save";
import { settings, takeLambda } from "./problem";
import { StudyBar } from "./StudyBar";
import { SweepCharts } from "./SweepCharts";
import { type Frame, sweep } from "./studies";

const digit = signal(0);
const oneScale = signal(true);

// The weights grow some hundredfold along the sweep: on a linear scale, half would be blank.
const ROOT = 3;

export function Sweep() {
  const { points = [], best } = sweep.found.value ?? {};
  const taken = points.find((point) => point.lambda === Number(settings.value.lambda));
  const limit = Math.max(0, ...points.map((point) => point.weights.limit));
  const [shownDigit, shared] = [digit.value, oneScale.value];

  function picture(frame?: Frame) {
    const sketch = frame?.weights.sketches[shownDigit];
    if (!sketch || !shared) return <Signed sketch={sketch} limit={frame?.weights.limit ?? 1} />;
    const values = sketch.values.map((w) => Math.sign(w) * (Math.abs(w) / limit) ** (1 / ROOT));
    return <Signed sketch={{ ...sketch, values }} limit={1} />;
  }

  return (
    <Panel name="sweep" title={t("sweep")} actions={<StudyBar name="sweep" />}>
      <Alert message={sweep.job.error.value} />
      <SweepCharts
        points={points}
        taken={Number(settings.value.lambda)}
        best={best?.lambda}
        onPick={takeLambda}
        picture={picture}
      />
      <FilmControls frames={points} limit={limit} />
      <Verdict taken={taken} />
      <Alert message={taken?.note} note />
    </Panel>
  );
}

/** One row for each λ, with the weights that its picture shows. */
function saveFilm(frames: Frame[]) {
  const rows = frames
    .toSorted((a, b) => a.lambda - b.lambda)
    .map(({ lambda, weights }) => [lambda, ...weights.sketches[digit.value].values]);
  const header = rows[0]?.map((_, column) => (column ? `w${column}` : "λ"));
  if (header) saveCsv(`sweep-weights-${digit.value}`, header, rows);
}

function FilmControls({ frames, limit }: { frames: Frame[]; limit: number }) {
  const ticks = [-1, -0.5, 0, 0.5, 1].map((at) => Math.sign(at) * Math.abs(at) ** ROOT * limit);
  return (
    <div class="row film-controls hint">
      <label>
        {t("weightsOf")}{" "}
        <select
          value={digit.value}
          data-testid="film-digit"
          onChange={(event) => {
            digit.value = Number(event.currentTarget.value);
          }}
        >
          {Array.from({ length: 10 }, (_, choice) => (
            <option value={choice}>{choice}</option>
          ))}
        </select>
      </label>
      <span class="grow">{t("filmHint")}</span>
      <label class="row">
        <input
          type="checkbox"
          checked={oneScale.value}
          onChange={() => {
            oneScale.value = !oneScale.value;
          }}
        />
        {t("oneScale")}
      </label>
      <span class="legend">
        {shell("against")}
        <span class="ruler">
          <i />
          {oneScale.value ? ticks.map((tick) => <span>{figure(tick, 2)}</span>) : t("ownScales")}
        </span>
        {shell("for")}
      </span>
      <span>
        <SnapshotButton name={`sweep-weights-${digit.value}`} of=".lambda-choices" />
        <button
          type="button"
          class="quiet"
          title={shell("saveCsv")}
          onClick={() => saveFilm(frames)}
        >
          CSV
        </button>
      </span>
    </div>
  );
}

function Verdict({ taken }: { taken?: Frame }) {
  const { best, rows = 0, total } = sweep.found.value ?? {};
  // The digits view always trains on the whole set, validation digits and all.
  const sameModel = rows === total && settings.value.data !== "mnist";
  const tryOut = (lambda: number) => {
    takeLambda(lambda);
    openLink(linkTo("digits"));
  };
  return (
    <div class="findings">
      <div role="status" data-testid="sweep-best" data-value={best?.lambda}>
        {best ? (
          <b>
            {t("best", { lambda: best.lambda, accuracy: percent(best.validation.accuracy) })}{" "}
            <span data-testid="test-accuracy" data-value={best.test.accuracy}>
              {t("bestTest", {
                accuracy: percent(best.test.accuracy),
                rows: count(best.test.rows),
              })}
            </span>
          </b>
        ) : (
          <b>{t("sealed")}</b>
        )}
        <p class="hint">{t("why")}</p>
      </div>
      <div>
        {taken && (
          <>
            <p role="status" data-testid="sweep-taken" data-value={taken.train.accuracy}>
              {t("taken", {
                lambda: taken.lambda,
                train: percent(taken.train.accuracy, 1),
                validation: percent(taken.validation.accuracy, 1),
              })}
            </p>
            <button
              type="button"
              class="primary"
              data-testid="try-lambda"
              onClick={() => tryOut(taken.lambda)}
            >
              {t(sameModel ? "tryModel" : "tryLambda")}
            </button>
          </>
        )}
      </div>
    </div>
  );
}
