/** What is on the pad, and the model's answer to it. */
import { batch, effect, signal } from "@preact/signals";
import type { Numbers } from "../runtime/contract";
import { call, newestOnly } from "../runtime/jobs";
import { python } from "../runtime/python";
import type { Sketch } from "../ui/pictures";
import { figures } from "./model";

/** Points from 0 to 1 across the pad, y downward. */
export type Stroke = [number, number][];

/** Strokes, or else a ready 20×20 picture. */
export interface Subject {
  strokes: Stroke[];
  row: number[] | null;
}

interface Answer {
  row: Numbers;
  box: [left: number, top: number, side: number];
  digit: number;
  sure: boolean;
  probabilities: Numbers;
  course: { digit: number; probability: number };
  /** `Case` in py/logitlab/explain.py. */
  case: Record<"bias" | "evidence_for" | "evidence_against" | "score" | "probability", number> & {
    digit: number;
    model: string;
    evidence: Sketch;
    limit: number;
  };
}

export const EMPTY: Subject = { strokes: [], row: null };

export const subject = signal(EMPTY);
export const earlier = signal<Subject[]>([]);
export const fit = signal(true);
/** The digit whose case the user asked to see. */
export const asked = signal<number | null>(null);
export const answer = signal<(Answer & { to: Question }) | null>(null);

/** Puts something new on the pad, in a way that Undo takes back. */
export function put(next: Subject) {
  batch(() => {
    earlier.value = [...earlier.value.slice(-99), subject.value];
    subject.value = next;
    asked.value = null;
  });
}

export function undo() {
  batch(() => {
    subject.value = earlier.value.at(-1) ?? EMPTY;
    earlier.value = earlier.value.slice(0, -1);
  });
}

/** Has a ready picture read, and brings the answer into sight. */
export function show(row: Numbers, strokes: Stroke[] = []) {
  put({ strokes, row: strokes.length ? null : Array.from(row) });
  document.querySelector(".panel-answer")?.scrollIntoView({ block: "nearest" });
}

type Question = Subject & { fit: boolean; asked: number | null };
const read = call<Question, Answer>("pad.read");

const update = newestOnly(async (args: Question) => {
  const found = await read(args);
  answer.value = found && subject.peek() !== EMPTY ? { ...found, to: args } : null;
});

effect(() => {
  figures.value; // a new model reads the drawing anew
  if (subject.value === EMPTY) answer.value = null;
  else if (python.state.value === "ready")
    update({ ...subject.value, fit: fit.value, asked: asked.value });
});
