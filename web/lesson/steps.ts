/** The lesson's plan. The screen, the worksheet and the teacher's notes all come from it. */
import type { Link } from "../link";
import { t } from "../messages/lesson";

export const LESSON_MINUTES = 45;
export const CHOICES = ["a", "b", "c"] as const;
export type Choice = (typeof CHOICES)[number];

export interface Step {
  name: "draw" | "line" | "descent" | "overfit" | "ten" | "softmax" | "choose" | "features";
  minutes: number;
  /** Whether a short lesson keeps it. */
  core?: boolean;
  answer: Choice;
  view: "digits" | "2d" | "regularisation";
  setup: Link;
  /** What the button under "Try this" changes in the set-up. */
  variation?: Link;
}

// A course preset never learns the user's corrections, so everyone gets the numbers in the text.
const COURSE = { preset: "course-softmax", solver: "auto" };
const EXAMS = { set: "exams", lambda: "0" };

export const STEPS: Step[] = [
  {
    name: "draw",
    minutes: 4,
    core: true,
    answer: "c",
    view: "digits",
    setup: { panels: "pad,answer,samples" },
  },
  {
    name: "line",
    minutes: 5,
    core: true,
    answer: "b",
    view: "2d",
    setup: { ...EXAMS, panels: "plane" },
  },
  {
    name: "descent",
    minutes: 6,
    core: true,
    answer: "a",
    view: "2d",
    setup: { ...EXAMS, solver: "gd", alpha: "1", steps: "100", panels: "plane,fit" },
    variation: { alpha: "100" },
  },
  {
    name: "overfit",
    minutes: 6,
    core: true,
    answer: "b",
    view: "2d",
    setup: { set: "ring", degree: "6", lambda: "0", show: "lambdas", panels: "plane" },
    variation: { show: "", panels: "plane,fit" },
  },
  {
    name: "ten",
    minutes: 5,
    answer: "c",
    view: "digits",
    setup: { ...COURSE, preset: "course-ova", lambda: "30", panels: "weights,pad,answer,samples" },
  },
  {
    name: "softmax",
    minutes: 4,
    answer: "b",
    view: "digits",
    setup: { ...COURSE, lambda: "10", panels: "pad,answer,samples" },
    variation: { preset: "course-ova" },
  },
  {
    name: "choose",
    minutes: 6,
    answer: "a",
    view: "regularisation",
    setup: { size: "500", lambda: "0.001", panels: "sweep" },
    variation: { size: "2000" },
  },
  {
    name: "features",
    minutes: 4,
    answer: "c",
    view: "digits",
    setup: { ...COURSE, features: "edges", lambda: "1", panels: "model,weights" },
    variation: { features: "pixels" },
  },
];

export const numberOf = (step: Step) => STEPS.indexOf(step) + 1;
export const minutesOf = (steps: Step[]) => steps.reduce((sum, step) => sum + step.minutes, 0);

type Telling = "title" | "idea" | "question" | Choice | "look" | "explain" | "moral";
/** `outcome` is what comes of `try`, and `reply` answers the worksheet's `ask`. */
type Task = "try" | "outcome" | "ask" | "reply";
/** Only a wrong choice has a `not`, and only a step with a variation has a `button`. */
type Occasional = `not.${Choice}` | "button";

export const text = (step: Step, part: Telling | Task | Occasional) =>
  t(`${step.name}.${part}` as Parameters<typeof t>[0]);
