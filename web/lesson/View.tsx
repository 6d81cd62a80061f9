import { useLayoutEffect } from "preact/hooks";
import { arrivals } from "../link";
import { t } from "../messages/lesson";
import { Handout } from "./Handout";
import "./lesson.css";
import { Overview } from "./Overview";
import { completeLink, current, Go, handout } from "./place";
import { finished } from "./predictions";
import { StepPage } from "./StepPage";
import { numberOf, STEPS, text } from "./steps";

export default function LessonView() {
  useLayoutEffect(() => arrivals.subscribe(completeLink), []);
  const step = current.value;
  if (handout.value) return <Handout key={handout.value} name={handout.value} />;
  if (!step) return <Overview />;
  return (
    <div key={step.name}>
      <Progress />
      <StepPage step={step} />
    </div>
  );
}

function Progress() {
  return (
    <nav class="lesson-progress" aria-label={t("steps")}>
      <Go to={{ view: "lesson" }}>{t("overview")}</Go>
      {STEPS.map((step) => (
        <Go
          to={step}
          class={finished(step) ? "finished" : undefined}
          title={text(step, "title")}
          aria-current={step === current.value ? "step" : undefined}
        >
          {numberOf(step)}
          <span class="name"> {text(step, "title")}</span>
          {finished(step) && (
            <span role="img" aria-label={t("finished")}>
              ✓
            </span>
          )}
        </Go>
      ))}
    </nav>
  );
}
