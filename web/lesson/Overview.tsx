import { t } from "../messages/lesson";
import { Heading } from "./Heading";
import { Go, HANDOUTS } from "./place";
import { finished, forgetAll, predictionFor } from "./predictions";
import { LESSON_MINUTES, numberOf, STEPS, text } from "./steps";

/** The way in, and the summary at the end: each finished step shows its moral. */
export function Overview() {
  const next = STEPS.find((step) => !finished(step));
  const begun = STEPS.some(predictionFor);
  const right = STEPS.filter((step) => predictionFor(step)?.choice === step.answer).length;
  const counts = { steps: STEPS.length, minutes: LESSON_MINUTES, right };
  return (
    <section class="panel lesson-overview">
      <Heading as="h2">{t("title")}</Heading>
      <p>{t(next ? "welcome" : "done", counts)}</p>
      <div class="row">
        <Go class="button onward" to={next ?? { view: "exercises" }}>
          {next ? t(begun ? "carryOn" : "start", { number: numberOf(next) }) : t("exercises")}
        </Go>
        {begun && (
          <button type="button" onClick={forgetAll}>
            {t("forget")}
          </button>
        )}
      </div>
      <ol>
        {STEPS.map((step) => (
          <li>
            <Go to={step}>{text(step, "title")}</Go>{" "}
            <span class="hint">
              {finished(step) ? `✓ ${t("finished")}` : t("minutes", { minutes: step.minutes })}
            </span>
            {finished(step) && <p>{text(step, "moral")}</p>}
          </li>
        ))}
      </ol>
      <p class="row handouts">
        {HANDOUTS.map((show) => (
          <Go to={{ view: "lesson", show }}>{t(show)}</Go>
        ))}
      </p>
    </section>
  );
}
