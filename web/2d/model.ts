/** Keeps the model in line with the points and the link. */
import { batch, computed, signal } from "@preact/signals";
import { link, setLink } from "../link";
import { message } from "../messages/shell";
import type { Message, Numbers } from "../runtime/contract";
import { type Curve, Job, type SolverProgress } from "../runtime/jobs";
import { named, shown } from "../settings";
import { notify } from "../ui/notices";
import { contentOf } from "../ui/open";
import type { Marks } from "../ui/training";
import { keepBuiltIn, keepOwn, type PointSet, SETS, seed, sheet } from "./points";

/** `picture` in py/page/plane.py. */
export interface Fit {
  source: number;
  side: number;
  favourite: Uint8Array;
  lead: Uint8Array;
  boundary: Numbers;
  /** Those of the sheet's classes that have points. */
  classes: number[];
  rule: { model: "sigmoid" | "softmax"; degree: number; theta: Numbers[] };
  threshold: number;
  theta: Numbers[];
  norm: number;
  lambda: number;
  /** The two parts of the cost. */
  loss: number;
  penalty: number;
  terms: string[];
  powers: number[][];
  mean?: Numbers;
  deviation?: Numbers;
  train: Marks;
  test?: Marks;
  roc?: { falseRate: Numbers; trueRate: Numbers; area: number; mark: { x: number; y: number } };
  note?: Message;
}

type Frame = Fit & { cost: number; curve: Curve };
type Compared = { fits: { lambda: number; fit?: Fit; error?: Message }[] };

export const training = new Job<object, SolverProgress & Frame, Frame>("plane.train");
export const comparison = new Job<object, SolverProgress, Compared>("plane.compare");
const making = new Job<{ seed: string }, never, Record<string, PointSet>>("plane.built_in");
export const opening = new Job<object, never, { set: PointSet; notes: Message[] }>(
  "plane.open_points",
);

export const comparing = computed(() => link.value.show === "lambdas");
/** Whether the run in progress follows a slider or a drag. */
export const following = signal(false);
/** Why the last run failed. Unlike the job's error, it does not blink while a slider moves. */
export const failure = signal<Message | null>(null);
const newest = signal<Frame | null>(null);

/** A picture of other points is no picture of these. */
export const ofSheet = <T extends Fit>(fit?: T | null) =>
  fit && fit.source === sheet.value?.source ? fit : undefined;
export const frame = computed(() => ofSheet(newest.value));

function show(next: Frame | null, error: Message | null = null) {
  batch(() => {
    newest.value = next;
    failure.value = error;
  });
}
training.progress.subscribe((progress) => progress && show(progress));
training.result.subscribe((result) => result && show(result));
training.error.subscribe((error) => error && show(training.result.peek(), error));

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const FRAME = 25; // milliseconds

/** "follow" is for a slider or a drag; "replay" is slow even for those who asked for less motion. */
export async function retrain(how?: "follow" | "replay") {
  const wanted = `${shown("table").seed}`;
  making.control("stop");
  if (seed.value !== wanted) {
    const sets = await making.run({ seed: wanted });
    if (making.error.value) failure.value = making.error.value;
    if (!sets) return;
    keepBuiltIn(sets, wanted);
  }
  if (!sheet.value) return;
  const { source, version, box, points, test = null } = sheet.value;
  const problem = { sheet: { source, version, box, points, test }, named: named.value };
  const live = how === "follow";
  const paced = shown("table").solver === "gd" && (how ? !live : !calm.matches);
  following.value = live;
  if (live) training.follow({ ...problem, live, paced }, FRAME);
  else training.run({ ...problem, live, paced }, paced ? FRAME : 200);
  // The comparison reports no progress, so that each of its runs gets to its end.
  if (comparing.value) comparison[live ? "follow" : "run"](problem, Number.POSITIVE_INFINITY);
}

export function stop() {
  for (const job of [making, training, comparison]) job.control("stop");
}

export function change(values: Parameters<typeof setLink>[0], how?: "follow") {
  setLink(values);
  retrain(how);
}

export function followLink() {
  for (const [key, among] of Object.entries<readonly string[]>({ set: SETS, show: ["lambdas"] })) {
    const value = link.peek()[key];
    if (value === undefined || among.includes(value)) continue;
    setLink({ [key]: null });
    notify(message("badLink"), message("badChoice", { key, value, among: among.join(", ") }));
  }
  retrain();
}

export async function openFile(file: File) {
  notify();
  opening.state.value = "training";
  const { content, error } = await contentOf(file);
  if (error) {
    opening.state.value = "idle";
    return notify(error);
  }
  const opened = await opening.run({ name: file.name, content, named: named.value });
  if (opening.error.value) notify(opening.error.value);
  if (!opened) return;
  keepOwn({ ...opened.set, notes: opened.notes });
  change({ set: null });
}
