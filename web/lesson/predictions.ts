/** What the learner has predicted, kept on this device if storage allows. */
import { signal } from "@preact/signals";
import { CHOICES, type Choice, type Step } from "./steps";

const KEY = "logitlab:lesson";
const VERSION = 1;

export interface Prediction {
  choice: Choice;
  explained: boolean;
}

type Predictions = Partial<Record<Step["name"], Prediction>>;

const predictions = signal(load());
addEventListener("storage", () => {
  predictions.value = load();
});

function load(): Predictions {
  try {
    const stored = JSON.parse(localStorage[KEY]);
    return stored.version === VERSION ? { ...stored.predictions } : {};
  } catch {
    return {};
  }
}

function keep(all: Predictions) {
  predictions.value = all;
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, predictions: all }));
  } catch {
    // With storage blocked or full, they last until the page is closed.
  }
}

export function predictionFor(step: Step) {
  const found = predictions.value[step.name];
  return found && CHOICES.includes(found.choice) ? found : undefined;
}

export const finished = (step: Step) => !!predictionFor(step)?.explained;

export const record = (step: Step, prediction: Prediction) =>
  keep({ ...predictions.value, [step.name]: prediction });

export const forgetAll = () => keep({});
