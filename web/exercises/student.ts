/** The student's own Python. Whatever comes back from it is taken as text and numbers alone. */
import { signal } from "@preact/signals";
import { Python } from "../runtime/python";
import type { Exercise } from "./catalogue";
import { markPassed } from "./saved";
import { walledIn } from "./walls";

const CHECK_SECONDS = 10;

const sources = import.meta.glob<string>("../../py/exercises/*.py", {
  query: "?raw",
  import: "default",
  eager: true,
});
const files = Object.fromEntries(
  Object.entries(sources).map(([path, source]) => [path.split("/").at(-1), source]),
);

/** `Verdict` in py/exercises/checking.py. */
export interface Verdict {
  passed: boolean;
  hint: string;
  function?: string;
  inputs?: [name: string, value: string][];
  expected?: string;
  actual?: string;
  traceback?: string;
  printed?: string;
  cut?: boolean;
}

function asVerdict(found: unknown): Verdict {
  const fields: Record<string, unknown> = Object(found);
  const texts = ["function", "expected", "actual", "traceback", "printed"];
  return {
    ...Object.fromEntries(texts.map((name) => [name, `${fields[name] ?? ""}`])),
    passed: fields.passed === true,
    hint: `${fields.hint}`,
    inputs: Object.entries(fields.inputs ?? {}).map(([name, value]) => [name, `${value}`]),
    cut: fields.cut === true,
  };
}

export const student = new Python(walledIn);

/** Whether a student's code is running, or waiting for its worker. */
export const busy = signal(false);

let installed: Promise<boolean> | null = null;
let interrupt: ((hint: string) => void) | null = null;

/** Starts the worker if it is not up. It runs none of the student's code. */
export function warmUp() {
  if (!installed || student.state.peek() === "error") restart();
  return installed as Promise<boolean>;
}

function restart() {
  student.start();
  installed = student.request("student.install", { files }).outcome.then((end) => "result" in end);
}

export const stop = () => interrupt?.("stopped");

/** Calls a function of py/page/student.py. If it gives no answer, the verdict says why. */
export async function ask<Progress>(
  name: string,
  args: object,
  seconds?: number,
  progress?: (value: Progress) => void,
): Promise<Record<string, unknown> & { verdict: Verdict }> {
  const interrupted = new Promise<{ hint: string }>((resolve) => {
    interrupt = (hint) => resolve({ hint });
  });
  const up = await Promise.race([warmUp(), interrupted]);
  if (up === false) installed = null;
  if (up !== true) return { verdict: asVerdict(up || { hint: "no_worker" }) };

  const timer = seconds && setTimeout(() => interrupt?.("timeout"), seconds * 1000);
  const answer = student.request(`student.${name}`, args, progress).outcome;
  const end = await Promise.race([
    answer.then(({ result }) => (result ? { result } : { hint: "crashed" })),
    interrupted,
  ]);
  clearTimeout(timer);
  const result = "result" in end ? Object(end.result) : null;
  const verdict = asVerdict(result ? result.verdict : end);
  // A loop cannot be broken into, and memory once taken is never given back: begin again.
  if (!result || verdict.hint === "memory") restart();
  return { ...result, verdict };
}

export async function check(exercise: Exercise, code: string) {
  const { verdict } = await ask("check", { exercise, code }, CHECK_SECONDS);
  if (verdict.passed) markPassed(exercise, code);
  return verdict;
}

/** Runs one thing at a time. */
export async function alone(work: () => Promise<void>) {
  if (busy.peek()) return;
  busy.value = true;
  try {
    await work();
  } finally {
    busy.value = false;
  }
}
