/** The student's work, kept in the browser as it is typed, and the same in every tab. */
import { batch, signal } from "@preact/signals";
import { EXERCISES, type Exercise, starter } from "./catalogue";

/** `earlier` is what Undo brings back; `passed` is the code that last passed its check. */
type Slot = "code" | "earlier" | "passed";
const key = (exercise: Exercise, slot: Slot) => `logitlab.exercise.v1.${exercise}.${slot}`;

const values = signal<Record<string, string | null>>({});
/** The keys whose newest value the browser would not store. */
const unsaved = signal<string[]>([]);
/** The exercises whose present code was written in this tab. */
const writtenHere = new Set<Exercise>();

export const saving = () => unsaved.value.length === 0;
export const code = (name: Exercise) => values.value[key(name, "code")] ?? starter(name);
export const begun = (name: Exercise) => code(name) !== starter(name);
export const passed = (name: Exercise) => values.value[key(name, "passed")] === code(name);
export const undoable = (name: Exercise) =>
  (values.value[key(name, "earlier")] ?? code(name)) !== code(name);

function read(name: string) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null; // Storage is blocked. The first write says so.
  }
}

function write(name: string, value: string) {
  const refused = (pending: string) => {
    try {
      localStorage.setItem(pending, values.value[pending] ?? "");
      return false;
    } catch {
      return true;
    }
  };
  batch(() => {
    values.value = { ...values.value, [name]: value };
    unsaved.value = [...new Set([name, ...unsaved.value])].filter(refused);
  });
}

/** Takes in what other tabs have stored. Code of this tab's that gives way is kept for Undo. */
function catchUp() {
  for (const exercise of EXERCISES) {
    const mine = code(exercise);
    for (const slot of ["code", "earlier", "passed"] as const) {
      const name = key(exercise, slot);
      const stored = unsaved.value.includes(name) ? null : read(name);
      if (stored === null || stored === values.value[name]) continue;
      values.value = { ...values.value, [name]: stored };
    }
    if (code(exercise) !== mine && writtenHere.delete(exercise)) {
      write(key(exercise, "earlier"), mine);
    }
  }
}
catchUp();
addEventListener("storage", () => batch(catchUp));
addEventListener("beforeunload", (event) => saving() || event.preventDefault());

export function edit(exercise: Exercise, text: string) {
  if (text === code(exercise)) return;
  // A tab that was asleep has missed what the others stored.
  const name = key(exercise, "code");
  const stored = unsaved.value.includes(name) ? null : read(name);
  if (stored !== null && stored !== code(exercise)) write(key(exercise, "earlier"), stored);
  writtenHere.add(exercise);
  write(name, text);
}

/** Puts other code in an exercise, in a way that Undo takes back. */
export function replace(exercise: Exercise, text: string) {
  if (text === code(exercise)) return;
  write(key(exercise, "earlier"), code(exercise));
  edit(exercise, text);
  writtenHere.delete(exercise); // or another tab's typing would push out the code just kept
}

/** A swap, so that a second Undo takes back the first. */
export const undo = (name: Exercise) =>
  replace(name, values.value[key(name, "earlier")] ?? code(name));

export const markPassed = (name: Exercise, text: string) => write(key(name, "passed"), text);
