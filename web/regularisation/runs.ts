/** The runs that stand side by side: those that the link asks for, and those pinned. */
import { computed, signal } from "@preact/signals";
import { type Report, report } from "../digits/model";
import type { Link } from "../link";
import { call, Job, type SolverProgress } from "../runtime/jobs";
import type { Settings } from "../settings";
import { asked, type Show, settings, show, size, total } from "./problem";

export const MOST_PINS = 4;

/** `run` in py/page/compare.py. */
export interface Run extends Report {
  file: Uint8Array;
  validation?: number | null;
}

/** A run, or the place kept for one that is still to come. */
export interface Entry {
  settings: Settings;
  run?: Run;
}

const VARIANTS: Partial<Record<Show, Link[]>> = {
  "compare-models": [{ model: "sigmoid" }, { model: "softmax" }],
  "compare-solvers": [{ solver: "auto" }, { solver: "gd" }],
};

export const job = new Job<object, SolverProgress, Run & { total: number }>("compare.run");
export const pins = signal<Entry[]>([]);
const trials = signal<Entry[]>([]);

export const entries = computed(() => [...new Set([...pins.value, ...trials.value])]);

let question = "";

/** Trains what the link asks for, one run after another, unless that is done or being done. */
export async function updateTrials() {
  const variants = VARIANTS[show.value] ?? [{}];
  const [named, rows] = [asked.value, size.value];
  const wanted = variants.map((variant) => ({ settings: { ...settings.value, ...variant } }));
  const begun = job.state.value !== "idle" || trials.value.every((entry) => entry.run);
  if (begun && question === JSON.stringify([wanted, rows])) return;
  question = JSON.stringify([wanted, rows]);
  trials.value = wanted;
  for (const [place, variant] of variants.entries()) {
    const run = await job.run({ named: { ...named, ...variant }, size: rows });
    if (!run) return;
    total.value = run.total;
    trials.value = trials.value.map((old, at) =>
      at === place ? { settings: run.settings, run } : old,
    );
  }
}

export function togglePin(entry: Entry) {
  const others = pins.value.filter((pin) => pin !== entry);
  if (others.length < pins.value.length) pins.value = others;
  else if (others.length < MOST_PINS) pins.value = [...others, entry];
}

const padRun = call<object, Pick<Run, "file" | "validation">>("compare.pad_run");

export async function pinPadRun() {
  const known = report.value;
  const rest = await padRun({});
  const pinned = pins.value.some((pin) => pin.run?.weights === known.weights);
  if (rest && !pinned) togglePin({ settings: known.settings, run: { ...known, ...rest } });
}
