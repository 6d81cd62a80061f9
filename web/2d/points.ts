/** The points on show, and the user's edits. Each set keeps its own for as long as the tab lives. */
import { computed, signal } from "@preact/signals";
import { type Link, link, openLink } from "../link";
import { say } from "../messages";
import type { Message } from "../runtime/contract";

export const SETS = ["exams", "ring", "moons", "blobs"] as const;
export const OWN = "own";
const UNDO_STEPS = 50;

export type Name = string | Message;
export const words = (name: Name) => (typeof name === "string" ? name : say(name));

export interface Place {
  x: number;
  y: number;
}

export type Cloud = Record<"xs" | "ys" | "labels", Float64Array>;

/** `PointSet` in py/logitlab/point_sets.py. */
export interface PointSet {
  name: Name;
  axes: Name[];
  classes: Name[];
  box: [left: number, right: number, bottom: number, top: number];
  points: Cloud;
  test?: Cloud | null;
  hidden: number;
  /** What the reader did with a file. */
  notes?: Message[];
}

/** A set as it stands. Each edit makes a new version of the same source. */
export interface Sheet extends PointSet {
  source: number;
  version: number;
  /** The sheet before any edit; absent from that sheet itself. */
  original?: Sheet;
}

let versions = 0;
/** By set and seed: the sheets that Undo goes back through, the present one last. */
const histories = signal<Record<string, Sheet[]>>({});

/** Of the built-in sets on show: the last good one. */
export const seed = signal<string | null>(null);

const keyOf = (set: string) => (set === OWN ? OWN : `${set} ${seed.value}`);
export const sheetOf = (set: string) => histories.value[keyOf(set)]?.at(-1);

/** A link cannot name the user's file, so one that names no set shows it, if there is one. */
export const chosen = computed(
  () => SETS.find((set) => set === link.value.set) ?? (sheetOf(OWN) ? OWN : SETS[0]),
);
export const sheet = computed(() => sheetOf(chosen.value));
const history = computed(() => histories.value[keyOf(chosen.value)] ?? []);
export const canUndo = computed(() => history.value.length > 1);

function keep(key: string, sheets: Sheet[]) {
  histories.value = { ...histories.value, [key]: sheets.slice(-UNDO_STEPS) };
}

function begin(key: string, set: PointSet) {
  const version = ++versions;
  keep(key, [...(histories.value[key] ?? []), { ...set, version, source: version }]);
}

export function keepBuiltIn(sets: Record<string, PointSet>, madeWith: string) {
  seed.value = madeWith;
  for (const [name, set] of Object.entries(sets)) {
    if (!sheetOf(name)) begin(keyOf(name), set);
  }
}

/** Undo brings back the file that was open before. */
export const keepOwn = (set: PointSet) => begin(OWN, set);

/** For other views: shows here what `from_table` in py/logitlab/point_sets.py made. */
export function openPoints(set: PointSet, settings: Link = {}) {
  keepOwn(set);
  const { set: _, ...others } = settings;
  openLink({ ...others, view: "2d" });
}

/** `amend` makes it part of the edit before, so that one Undo takes back a whole drag. */
function edit(change: (now: Sheet) => Partial<Sheet>, amend = false) {
  const now = sheet.value;
  if (!now) return;
  // The test points came from the same recipe as the old points, so they cannot judge the new.
  const next = { ...now, test: null, original: now.original ?? now, ...change(now) };
  const earlier = amend ? history.value.slice(0, -1) : history.value;
  keep(keyOf(chosen.value), [...earlier, { ...next, version: ++versions }]);
}

/** A class one past the last is a new one. */
export function add({ x, y }: Place, label: number) {
  const longer = (values: Float64Array, last: number) => Float64Array.from([...values, last]);
  edit(({ points: { xs, ys, labels }, classes }) => ({
    points: { xs: longer(xs, x), ys: longer(ys, y), labels: longer(labels, label) },
    classes: label < classes.length ? classes : [...classes, unusedName(classes)],
  }));
}

function unusedName(classes: Name[]) {
  let number = classes.length;
  while (classes.includes(`${number}`)) number++;
  return `${number}`;
}

export function move(index: number, { x, y }: Place, amend: boolean) {
  edit(
    ({ points }) => ({
      points: { ...points, xs: points.xs.with(index, x), ys: points.ys.with(index, y) },
    }),
    amend,
  );
}

export function remove(index: number) {
  const shorter = (values: Float64Array) => values.filter((_, at) => at !== index);
  edit(({ points: { xs, ys, labels } }) => ({
    points: { xs: shorter(xs), ys: shorter(ys), labels: shorter(labels) },
  }));
}

export const reset = () => edit(({ original }) => ({ ...original, original: undefined }));

export function undo() {
  if (canUndo.value) keep(keyOf(chosen.value), history.value.slice(0, -1));
}
