import { catalogue } from ".";
import entries from "./exercises.json";
import hints from "./hints.json";

export const { t, message } = catalogue(entries);

const words = catalogue<string>(hints).t;

/** The words for a hint of py/exercises, about the function `name`. */
export const hint = (code: string, name?: string) =>
  words(Object.hasOwn(hints, code) ? code : "crashed", { name });
