/** One step, in three moves: predict, look, explain. */
import { openLink } from "../link";
import { t } from "../messages/lesson";
import { FORMULAS } from "./formulas";
import { Heading } from "./Heading";
import { altered, Go, linkOf, openStep } from "./place";
import { type Prediction, predictionFor, record } from "./predictions";
import { Question } from "./Question";
import { Stage } from "./Stage";
import { numberOf, STEPS, type Step, text } from "./steps";

export function StepPage({ step }: { step: Step }) {
  const prediction = predictionFor(step);
  return (
    <div class={`lesson-step lesson-${step.name}`}>
      <section class="panel guide">
        <div class="panel-head">
          <p class="hint">{t("stepOf", { number: numberOf(step), steps: STEPS.length })}</p>
          {prediction && altered(step) && (
            <button
              type="button"
              class="quiet"
              data-testid="altered"
              onClick={() => openStep(step)}
            >
              {t("restore")}
            </button>
          )}
        </div>
        <Heading as="h2">{text(step, "title")}</Heading>
        {prediction ? (
          <Recap step={step} {...prediction} />
        ) : (
          <p class="idea">{text(step, "idea")}</p>
        )}
      </section>
      {prediction ? <Stage step={step} /> : <Question step={step} />}
      {prediction?.explained && <Explanation step={step} {...prediction} />}
      {prediction && !prediction.explained && (
        <button
          type="button"
          class="primary reveal"
          onClick={() => record(step, { ...prediction, explained: true })}
        >
          {t("explain")}
        </button>
      )}
    </div>
  );
}

function Recap({ step, choice, explained }: Prediction & { step: Step }) {
  return (
    <>
      <details>
        <summary>{text(step, "question")}</summary>
        <p>{text(step, "idea")}</p>
        {explained && <p>{text(step, "look")}</p>}
      </details>
      <p data-testid="predicted">
        <span class="hint">{t("yours")}</span> {text(step, choice)}
      </p>
      {!explained && (
        <div class="aside">
          <Heading as="h3">{t("look")}</Heading>
          <p>{text(step, "look")}</p>
        </div>
      )}
    </>
  );
}

function Explanation({ step, choice }: Prediction & { step: Step }) {
  const right = choice === step.answer;
  const next = STEPS[numberOf(step)];
  const Formula = FORMULAS[step.name];
  return (
    <section class="panel explanation" data-testid="explanation">
      <div class={right ? "aside" : "aside missed"}>
        <Heading as="h3">{t(right ? "right" : "wrong")}</Heading>
        {!right && (
          <>
            <p>{text(step, `not.${choice}`)}</p>
            <p>
              <b>{t("answer")}</b> {text(step, step.answer)}
            </p>
          </>
        )}
      </div>
      <p>{text(step, "explain")}</p>
      {Formula && <Formula />}
      <p>
        <b class="lead-in">{t("try")}</b> {text(step, "try")}
      </p>
      <div class="row">
        {step.variation && (
          <button type="button" data-testid="vary" onClick={() => vary(step)}>
            {text(step, "button")}
          </button>
        )}
        <Go class="button onward" to={next ?? { view: "lesson" }}>
          {t(next ? "next" : "finish")}
        </Go>
      </div>
    </section>
  );
}

function vary(step: Step) {
  openLink(linkOf(step, step.variation));
  document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
}
