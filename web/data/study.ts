/** The open file and its model, kept in line with the link. */
import { batch, computed, effect, signal } from "@preact/signals";
import { type Report, training } from "../digits/model";
import { type Link, link, setLink } from "../link";
import { say } from "../messages";
import type { Message, Numbers } from "../runtime/contract";
import { type Curve, Job, type SolverProgress } from "../runtime/jobs";
import { python } from "../runtime/python";
import { differs, named, type Settings } from "../settings";
import { contentOf } from "../ui/open";
import type { Marks } from "../ui/training";
import type { Source } from "./sources";

/** For each column that the user has ticked or unticked, whether it is a feature. */
export type Use = Record<string, boolean>;

/** These types follow py/page/data/tables.py. */
export interface Sheet {
  head: string[][];
  lines: Numbers;
  rows: number;
  candidates: string[];
  columns: {
    name: string;
    kind: "number" | "text" | "empty";
    missing: number;
    role?: "label" | "feature" | "unused";
  }[];
}

export interface Learnt {
  asked: Settings;
  use: Use;
  rows: number;
  features: number;
  cost: number;
  curve: Curve;
  train: Marks;
  test?: Marks;
  baseline: [train: number, test?: number];
  note?: Message;
}

export interface Study {
  key: number;
  kind: "table" | "digits" | "model" | "weights";
  settings: Settings;
  classes: string[];
  inputs: string[];
  notes: Message[];
  weights?: { names: string[]; theta: Numbers[] };
  sheet?: Sheet;
  learnt?: Learnt;
  samples?: { pictures: Numbers[]; labels: Numbers };
  pad?: Report;
}

/** A table that was read, but cannot be learnt from as it stands. */
export interface Question {
  key: number;
  problem: Message;
  target?: string;
  sheet: Sheet;
}

export const learning = new Job<object, SolverProgress, Study | Question>("data.tables.learn");
export const study = signal<Study | null>(null);
export const question = signal<Question | null>(null);
/** Why the last attempt failed, and its source if that was a new one. */
export const failure = signal<{ error: Message; source?: Source } | null>(null);

const sources = new Map<number, Source>();
export const sourceOf = ({ key }: { key: number }) => sources.get(key) as Source;
export const nameOf = ({ name }: Source) => (typeof name === "string" ? name : say(name));

/** `target` stands in for the link's. */
interface Wish {
  source: Source;
  use: Use;
  target?: string;
}

/** The attempt under way, and the last that went well. */
let trying: Wish | null = null;
let settled: Wish | null = null;
/** Whether the link's target came after the open file, and so is meant for the next one too. */
let targetIsNew = false;
/** Counts the attempts that have ended: a control whose change came to nothing then springs back. */
export const attempts = signal(0);

async function attempt(wish: Wish, afresh = true) {
  const { source, use, target } = wish;
  const mine = { ...wish };
  const isOpen = study.peek()?.key === source.key;
  const isRead = isOpen || question.peek()?.key === source.key;
  trying = mine;
  sources.set(source.key, source);
  if (!isRead) {
    learning.control("stop");
    question.value = failure.value = null;
  }
  learning.state.value = "training";
  const { content = null, error } = isRead ? {} : await contentOf(source.data);
  if (trying !== mine) return;
  if (error) learning.state.value = "idle";
  else {
    const settings: Link = target === undefined ? named.peek() : { ...named.peek(), target };
    const inherited = !isRead && !targetIsNew;
    await learning.run({ key: source.key, content, named: settings, use, afresh, inherited });
    if (trying !== mine) return;
  }
  trying = null;
  attempts.value++;
  const problem = error ?? learning.error.peek();
  failure.value = problem && { error: problem, source: isOpen ? undefined : source };
}

learning.result.subscribe((result) => {
  if (!result) return;
  if ("problem" in result) {
    question.value = result;
    return;
  }
  batch(() => {
    if (settled?.source.key !== result.key) targetIsNew = false;
    settled = { source: sourceOf(result), use: result.learnt?.use ?? {} };
    if (question.peek()?.key === result.key) question.value = null;
    study.value = result;
    const target = result.learnt?.asked.target ?? null;
    if (target !== (link.peek().target ?? null)) setLink({ target });
    if (!result.pad) return;
    // These are none of the built-in digits, so the Digits view will train its own model again.
    training.control("stop");
    training.error.value = null;
    training.result.value = { ...result.pad, settings: { ...result.pad.settings, data: null } };
  });
});

// A new worker has read nothing. The link is followed once it is up, and that reads the file again.
effect(() => {
  if (python.state.value === "loading") study.value = question.value = null;
});

export const open = (source: Source) => attempt({ source, use: {} });

export const answer = (asked: Question, use: Use, target: string) =>
  attempt({ source: sourceOf(asked), use, target });

/** Learns from the open table with another label or other columns. Quick changes add up. */
export function amend(use: Use, target?: string) {
  const wish = trying?.source === settled?.source ? trying : settled;
  if (!wish) return;
  if (target !== undefined) targetIsNew = false;
  attempt({ source: wish.source, use: { ...wish.use, ...use }, target: target ?? wish.target });
}

export async function retrain(afresh = true) {
  const wish = trying ?? settled;
  if (wish) await attempt(wish, afresh);
}

export function followLink() {
  targetIsNew ||= link.peek().target !== (study.peek()?.learnt?.asked.target ?? undefined);
  retrain(false);
}

/** What was under way is taken up again when the view comes back. */
export function leave() {
  trying &&= { ...trying };
  learning.control("stop");
  learning.state.value = "idle";
}

export const changed = computed(() => {
  const { learnt, kind } = study.value ?? {};
  return !!learnt && differs(kind === "digits" ? "digits" : "table", learnt.asked);
});
