/** Training with the student's own functions, and handing the result to the pad. */
import { batch, signal } from "@preact/signals";
import { type Report, training } from "../digits/model";
import { type Link, link, remember } from "../link";
import type { Message, Numbers } from "../runtime/contract";
import { type Curve, call, type SolverProgress } from "../runtime/jobs";
import { python } from "../runtime/python";
import { type Exercise, USED } from "./catalogue";
import * as saved from "./saved";
import { alone, ask, check, type Verdict } from "./student";

export const DEFAULTS = { preset: "course-ova", lambda: "1", alpha: "1", steps: "100" };

interface Trained {
  named: Link;
  rows: number[][];
  seconds: number;
  curve: Curve;
  /** How many training digits the student's `predict_class` got right. */
  right: number;
}

export const progress = signal<Omit<SolverProgress, "cost"> | null>(null);
export const outcome = signal<{ verdict: Verdict; exercise?: Exercise } | null>(null);
export const error = signal<Message | null>(null);
/** The last good model. The pad has it for as long as its report is the lab's. */
export const trained = signal<(Trained & { report: Report }) | null>(null);

const checkLink = call<{ named: Link }, { good: Link; problems: Message[] }>("common.check_link");
const numbers = (values: unknown) => Array.from(Object(values) as Numbers, Number);
const asCurve = (curve?: Curve) => ({ steps: numbers(curve?.steps), costs: numbers(curve?.costs) });

export const train = () =>
  alone(async () => {
    outcome.value = error.value = null;
    const { lambda, alpha, steps } = { ...DEFAULTS, ...link.value };
    const named = { ...DEFAULTS, lambda, alpha, steps };
    error.value = (await checkLink({ named }))?.problems[0] ?? null;
    if (error.value) return;

    const codes = Object.fromEntries(
      USED.filter(saved.begun).map((name) => [name, saved.code(name)]),
    );
    for (const [exercise, code] of Object.entries(codes) as [Exercise, string][]) {
      const verdict = await check(exercise, code);
      if (!verdict.passed) {
        outcome.value = { verdict, exercise };
        return;
      }
    }

    const { verdict, ...found } = await ask(
      "train",
      { codes, named },
      undefined,
      (now: SolverProgress) => {
        const [done, step, secondsLeft] = numbers([now.done, now.step, now.secondsLeft]);
        progress.value = { done, step, secondsLeft, curve: asCurve(now.curve) };
      },
    );
    if (verdict.passed) {
      const rows = Array.from(Object(found.theta), numbers);
      const [seconds, right] = numbers([found.seconds, found.right]);
      await adopt({ named, rows, seconds, right, curve: asCurve(found.curve as Curve) });
    }
    batch(() => {
      progress.value = null;
      if (!error.value) outcome.value = { verdict };
    });
  });

/** Only numbers go to the lab's worker, which checks them and marks the model by itself. */
export async function adopt(model: Trained) {
  const { named, rows, seconds, curve } = model;
  training.control("stop");
  const end = await python.request("student.adopt", { named, rows, seconds }).outcome;
  batch(() => {
    error.value = end.error ?? null;
    if (!end.result) return;
    const report = { ...(end.result as Report), curve };
    training.error.value = null;
    training.result.value = report;
    remember("digits", named); // or that view would train over this model
    trained.value = { ...model, report };
  });
}
