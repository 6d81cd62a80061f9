/** The model that reads the pad: its figures, and retraining it. */
import { computed, effect } from "@preact/signals";
import pretrained from "../../build/report.json";
import type { Message } from "../runtime/contract";
import { type Curve, Job, type SolverProgress } from "../runtime/jobs";
import { python, type Request } from "../runtime/python";
import { differs, named, type Settings } from "../settings";
import type { Weights } from "../ui/pictures";
import type { Marks } from "../ui/training";
import { corrections } from "./corrections";

interface Figures {
  cost: number;
  curve: Curve;
  train: Marks;
  test?: Marks;
  weights: Weights;
}

/** `adopt` in py/page/digits.py. */
export interface Report extends Figures {
  settings: Settings;
  test: Marks;
  /** The keys of the corrections that it has learnt. */
  taught?: string[];
  note?: Message | null;
  seconds?: number | null;
}

export const training = new Job<object, SolverProgress & Figures, Report>("digits.train");

export const report = computed(() => training.result.value ?? (pretrained as Report));

/** Of the run in progress if there is one, else of the last good model. */
export const figures = computed<Figures>(() => training.progress.value ?? report.value);

export const changed = computed(() => differs("digits", report.value.settings));

/** Whether a retrain would add or drop corrections. */
export const untaught = computed(() => {
  const { settings, taught = [] } = report.value;
  return (
    settings.preset === "best" && taught.join() !== corrections.value.map(([key]) => key).join()
  );
});

let warmUp: Request | undefined;
let lastAsked = "";

/** `live` is for the slider: the figures follow it while it moves. */
export function retrain(live = false) {
  warmUp?.control("stop");
  lastAsked = JSON.stringify(named.value);
  const taught = corrections.value.map(([key, { row, label }]) => [key, { row, label }]);
  const args = { named: named.value, live, taught: Object.fromEntries(taught) };
  if (live) training.follow(args);
  else training.run(args);
}

// A new worker has only the pretrained model.
effect(() => {
  if (python.state.value === "loading") training.result.value = null;
});

/** Brings the model in line with a link that was just opened. */
export function followLink() {
  if (training.state.value !== "idle" && lastAsked === JSON.stringify(named.value)) return;
  if (changed.value) retrain();
  else {
    training.control("stop");
    warmUp?.control("stop");
    warmUp = python.request("digits.warm_up", { named: named.value });
  }
}
