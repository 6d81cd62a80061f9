/** Drawings that the user has labelled, kept on this device. */
import { signal } from "@preact/signals";
import { message } from "../messages/digits";
import { notify } from "../ui/notices";
import type { Stroke } from "./reading";

const VERSION = 1;
// A key for each drawing, so that two tabs never write over each other's.
const PREFIX = "logitlab:drawing:";

export interface Correction {
  version: number;
  label: number;
  /** Empty for a picture. */
  strokes: Stroke[];
  row: number[];
}

const unsaved = new Map<string, Correction>();

export const corrections = signal(load());
addEventListener("storage", () => {
  corrections.value = load();
});

function load(): [key: string, Correction][] {
  const all = [...unsaved];
  for (const key of attempt(() => Object.keys(localStorage)) ?? []) {
    const found = key.startsWith(PREFIX) && attempt(() => JSON.parse(localStorage[key]));
    if (found?.version === VERSION) all.push([key, found]);
  }
  return all.sort(([a], [b]) => a.localeCompare(b));
}

/** Storage may be blocked, full or damaged, and then any use of it throws. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {}
}

export function keep(label: number, strokes: Stroke[], row: ArrayLike<number>) {
  const key = `${PREFIX}${Date.now()}-${Math.random().toString(36).slice(2)}`;
  const rounded = Array.from(row, (value) => Number(value.toFixed(3)));
  const correction = { version: VERSION, label, strokes, row: rounded };
  try {
    localStorage.setItem(key, JSON.stringify(correction));
  } catch {
    unsaved.set(key, correction);
    notify(message("storageFailed"));
  }
  corrections.value = load();
  return key;
}

export function forget(key: string) {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(key));
  corrections.value = load();
}
