/** The message catalogue: one JSON file for each part of the page, every entry in each language. */
import { computed } from "@preact/signals";
import { link } from "../link";
import type { Message } from "../runtime/contract";

type Values = Record<string, unknown>;

export const language = computed(() =>
  (link.value.lang ?? navigator.language).toLowerCase().startsWith("zh") ? "zh" : "en",
);

/** A message in the reader's language. */
export const say = (message: Message) => message[language.value];

/** `t` gives an entry's words now; `message` keeps every language, for words shown later. */
export function catalogue<Key extends string>(entries: Record<Key, Message>) {
  const fill = (text: string, values: Values) =>
    text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  return {
    t: (key: Key, values: Values = {}) => fill(say(entries[key]), values),
    message: (key: Key, values: Values = {}): Message => ({
      en: fill(entries[key].en, values),
      zh: fill(entries[key].zh, values),
    }),
  };
}
