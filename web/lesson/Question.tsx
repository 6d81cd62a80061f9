import { useSignal } from "@preact/signals";
import { Marker } from "../2d/Plot";
import { type PointSet, words } from "../2d/points";
import { Thumbnail } from "../2d/Sets";
import { t } from "../messages/lesson";
import { Job } from "../runtime/jobs";
import { useLinkOpened } from "../settings";
import { tidy } from "./place";
import { record } from "./predictions";
import { CHOICES, type Choice, type Step, text } from "./steps";

/** Stands where the result will be, so that the prediction has to come first. */
export function Question({ step }: { step: Step }) {
  const picked = useSignal<Choice | null>(null);
  function commit(event: Event) {
    event.preventDefault();
    if (!picked.value) return;
    tidy(step);
    record(step, { choice: picked.value, explained: false });
    scrollTo(0, 0);
  }
  return (
    <div class="panel question">
      {step.setup.set && <Points set={step.setup.set} />}
      <form onSubmit={commit}>
        <b class="lead-in">{t("predict")}</b>
        <fieldset>
          <legend>{text(step, "question")}</legend>
          {CHOICES.map((choice) => (
            <label>
              <input
                type="radio"
                name="prediction"
                onChange={() => {
                  picked.value = choice;
                }}
              />
              {text(step, choice)}
            </label>
          ))}
        </fieldset>
        <button type="submit" class="primary" disabled={!picked.value}>
          {t("commit")}
        </button>
      </form>
    </div>
  );
}

const sets = new Job<{ seed: string }, never, Record<string, PointSet>>("plane.built_in");

/** The step's points with no model over them: something to reason from. */
function Points({ set }: { set: string }) {
  useLinkOpened(() => sets.result.peek() || sets.run({ seed: "0" }));
  const found = sets.result.value?.[set];
  return (
    <figure>
      <svg viewBox="0 0 240 180" role="img" aria-label={t("preview")}>
        {found && <Thumbnail sheet={found} size={0.55} />}
      </svg>
      <figcaption class="row hint">
        {found?.classes.map((name, label) => (
          <span>
            <Marker label={label} /> {words(name)}
          </span>
        ))}
        {found && <span>{`→ ${words(found.axes[0])}  ↑ ${words(found.axes[1])}`}</span>}
      </figcaption>
    </figure>
  );
}
