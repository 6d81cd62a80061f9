/** The two things to print: the student's worksheet and the teacher's notes. */
import { language } from "../messages";
import { t } from "../messages/lesson";
import { Heading } from "./Heading";
import "./handout.css";
import { Go, type HANDOUTS } from "./place";
import { CHOICES, LESSON_MINUTES, minutesOf, numberOf, STEPS, type Step, text } from "./steps";

export function Handout({ name }: { name: (typeof HANDOUTS)[number] }) {
  return (
    <article class={`panel handout handout-${name}`}>
      <div class="row tools">
        <Go to={{ view: "lesson" }}>{t("overview")}</Go>
        <button type="button" class="primary" onClick={() => print()}>
          {t("print")}
        </button>
      </div>
      <p class="hint">Logit Lab · {t(name)}</p>
      <Heading as="h2">{t("title")}</Heading>
      {name === "worksheet" ? <Worksheet /> : <Notes />}
    </article>
  );
}

const title = (step: Step) => `${numberOf(step)}. ${text(step, "title")}`;

function Worksheet() {
  return (
    <>
      <div class="row">
        <p class="blank">{t("name")}</p>
        <p class="blank">{t("date")}</p>
      </div>
      <p>{t("worksheetHow")}</p>
      {STEPS.map((step) => (
        <section>
          <h3>{title(step)}</h3>
          <p>{text(step, "question")}</p>
          <ul class="boxes">
            {CHOICES.map((choice) => (
              <li>{text(step, choice)}</li>
            ))}
          </ul>
          <p class="blank">{t("saw")}</p>
          <p>{text(step, "ask")}</p>
          <p class="blank" />
          <p class="blank" />
        </section>
      ))}
    </>
  );
}

function Notes() {
  const inSteps = minutesOf(STEPS);
  const core = STEPS.filter((step) => step.core);
  const numbers = new Intl.ListFormat(language.value).format(
    core.map((step) => `${numberOf(step)}`),
  );
  return (
    <>
      <Entry label={t("before")}>{t("beforeText")}</Entry>
      <Entry label={t("timing")}>
        {t("timingText", { inSteps, rest: LESSON_MINUTES - inSteps })}
      </Entry>
      <Entry label={t("short")}>
        {t("shortText", { core: numbers, minutes: minutesOf(core) })}
      </Entry>
      {STEPS.map((step) => (
        <section>
          <h3>
            <Go to={step}>{title(step)}</Go>{" "}
            <span class="hint">{t("minutes", { minutes: step.minutes })}</span>
          </h3>
          <p>
            {text(step, "question")} <b data-testid="key">{text(step, step.answer)}</b>
          </p>
          <p>{text(step, "explain")}</p>
          <b class="lead-in">{t("misconceptions")}</b>
          <ul>
            {CHOICES.filter((choice) => choice !== step.answer).map((choice) => (
              <li>
                <q>{text(step, choice)}</q> {text(step, `not.${choice}`)}
              </li>
            ))}
          </ul>
          <Entry label={t("try")}>{`${text(step, "try")} → ${text(step, "outcome")}`}</Entry>
          <Entry label={t("discuss")}>{`${text(step, "ask")} → ${text(step, "reply")}`}</Entry>
        </section>
      ))}
    </>
  );
}

function Entry({ label, children }: { label: string; children: string }) {
  return (
    <p>
      <b class="lead-in">{label}</b> {children}
    </p>
  );
}
