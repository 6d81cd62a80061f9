/** All the exercises as one .py file, described in docs/exercises.md. */
import { message } from "../messages/exercises";
import type { Message } from "../runtime/contract";
import { EXERCISES, type Exercise } from "./catalogue";

export type Codes = Partial<Record<Exercise, string>>;

const FORMAT = 1;
const MAX_BYTES = 1_000_000;
const HEADER = /^# Logit Lab exercises, format (\d+) *\n*/;
const MARKER = /^# %% exercise: *(\S+) *$\n?/m;

export function asFile(codes: Codes) {
  // A line of the student's own that looks like a marker gets one more #.
  const sections = Object.entries(codes).map(
    ([name, code]) => `# %% exercise: ${name}\n${code.replace(/^#+ %% exercise:/gm, "#$&")}\n`,
  );
  return `# Logit Lab exercises, format ${FORMAT}\n\n${sections.join("")}`;
}

/** The code in a file by exercise, or why it is refused. A file with no markers is `current`'s. */
export async function fromFile(
  file: File,
  current: Exercise,
): Promise<{ codes: Codes } | { refusal: Message }> {
  const refuse = (why: Parameters<typeof message>[0], values = {}) => ({
    refusal: message(why, { file: file.name, ...values }),
  });
  if (file.size > MAX_BYTES) return refuse("fileLarge");
  if (/\.ipynb$/i.test(file.name)) return refuse("fileNotebook");
  const text = (await file.text()).replace(/\r\n?/g, "\n");
  if (text.includes("\0") || text.includes("\uFFFD")) return refuse("fileNotText");
  const format = Number(text.match(HEADER)?.[1] ?? FORMAT);
  if (format > FORMAT) return refuse("fileNewer", { format });

  const [opening, ...parts] = text.replace(HEADER, "").split(MARKER);
  if (!parts.length)
    return opening.trim() ? { codes: { [current]: opening } } : refuse("fileEmpty");
  const codes: Codes = {};
  for (let i = 0; i < parts.length; i += 2) {
    const name = EXERCISES.find((exercise) => exercise === parts[i]);
    if (!name) return refuse("fileUnknown", { name: parts[i] });
    const code = parts[i + 1].replace(/\n$/, "").replace(/^#(#+ %% exercise:)/gm, "$1");
    // What stands above the first marker, or under a repeated one, is kept too.
    codes[name] = name in codes ? `${codes[name]}\n${code}` : (i ? "" : opening) + code;
  }
  return { codes };
}
