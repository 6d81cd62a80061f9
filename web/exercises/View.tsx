import { address, link, openLink, setLink } from "../link";
import { t } from "../messages/exercises";
import { message } from "../messages/shell";
import { useLinkOpened } from "../settings";
import { notify } from "../ui/notices";
import { EXERCISES } from "./catalogue";
import "./exercises.css";
import * as saved from "./saved";
import { busy, warmUp } from "./student";
import { Train } from "./Train";
import { Task, Work } from "./Work";

const STEPS = [...EXERCISES, "train"] as const;
const go = (exercise: string) => openLink({ ...link.peek(), exercise });

function followLink() {
  const value = link.peek().exercise;
  if (value !== undefined && !STEPS.some((name) => name === value)) {
    setLink({ exercise: null });
    const why = message("badChoice", { key: "exercise", value, among: STEPS.join(", ") });
    notify(message("badLink"), why);
  }
  if (!busy.peek()) warmUp();
}

export default function ExercisesView() {
  useLinkOpened(followLink);
  const step = STEPS.find((name) => name === link.value.exercise) ?? STEPS[0];
  return (
    <div class="panels exercises">
      {!link.value.panels && <Steps current={step} />}
      {step === "train" ? (
        <Train />
      ) : (
        <>
          <Task exercise={step} />
          <Work key={step} exercise={step} onNext={() => go(STEPS[STEPS.indexOf(step) + 1])} />
        </>
      )}
    </div>
  );
}

function Steps({ current }: { current: string }) {
  return (
    <nav class="exercise-steps" aria-label={t("steps")}>
      {STEPS.map((name, index) => {
        const passed = name !== "train" && saved.passed(name);
        return (
          <a
            key={name}
            href={address({ view: "exercises", exercise: name })}
            aria-current={name === current ? "step" : undefined}
            onClick={(event) => {
              if (event.ctrlKey || event.metaKey) return;
              event.preventDefault();
              go(name);
            }}
          >
            <i class={passed ? "done" : undefined} aria-hidden="true">
              {passed ? "✓" : index + 1}
            </i>
            <span>{t(`${name}.name`)}</span>
            {passed && <span class="unseen">{t("passed")}</span>}
          </a>
        );
      })}
    </nav>
  );
}
