/** The lab's real views. They load with the lesson, so that no step waits for its code. */
import PlaneView from "../2d/View";
import { answer } from "../digits/reading";
import DigitsView from "../digits/View";
import { link } from "../link";
import { t } from "../messages/lesson";
import RegularisationView from "../regularisation/View";
import { percent } from "../ui/format";
import type { Step } from "./steps";

const VIEWS = { digits: DigitsView, "2d": PlaneView, regularisation: RegularisationView };

export function Stage({ step }: { step: Step }) {
  const View = VIEWS[step.view];
  // A bare link is about to be completed, and the view must not start on the defaults.
  if (!link.value.panels) return null;
  return (
    <div class="stage">
      {step.name === "softmax" && <Total />}
      <View />
    </div>
  );
}

function Total() {
  const bars = answer.value?.probabilities;
  const total = bars && Array.from(bars).reduce((sum, bar) => sum + bar);
  return (
    <p class="aside total" role="status">
      {t("total")} <b data-testid="total">{percent(total, 1)}</b>
    </p>
  );
}
