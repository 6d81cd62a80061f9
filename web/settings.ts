/** The settings table of py/logitlab/settings.py, as the link fills it in. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { presets, rules as table } from "../build/settings.json";
import { arrivals, type Link, link, setLink, VIEWS } from "./link";
import { message } from "./messages/shell";
import type { Message } from "./runtime/contract";
import { call } from "./runtime/jobs";
import { python } from "./runtime/python";
import { notify } from "./ui/notices";

export type Key = keyof typeof table;
export type Kind = keyof typeof presets;
export type Settings = Record<Key, string | number | null>;
export interface Rule {
  choices?: string[];
  low?: number;
  high?: number;
  whole?: boolean;
  about: string;
}

export const rules: Record<Key, Rule> = table;

/** Keys that choose what the page shows, with their values where those are known here. */
const PAGE_KEYS: Record<string, readonly string[] | null> = {
  view: VIEWS,
  lang: ["en", "zh"],
  panels: null,
  exercise: null,
  step: null,
  set: null,
  size: null,
  show: null,
};

/** The settings that the link names, as text for Python to check and resolve. */
export const named = computed<Link>(() =>
  Object.fromEntries(Object.entries(link.value).filter(([key]) => !Object.hasOwn(PAGE_KEYS, key))),
);

/** What the controls show: the link's values over its preset's. */
export function shown(kind: Kind): Settings {
  const all: Record<string, Settings> = presets[kind];
  return { ...all.best, ...all[link.value.preset], ...named.value };
}

/** The preset to name on screen: none once other digits or features have replaced its own. */
export function presetShown(kind: Kind) {
  const all: Record<string, Settings> = presets[kind];
  const { preset, data, features } = shown(kind);
  const own = all[`${preset}`];
  return kind === "digits" && (data !== own?.data || features !== own?.features) ? null : preset;
}

/** Whether the controls say something other than what a model was trained with. */
export function differs(kind: Kind, trained: Settings) {
  return Object.entries(shown(kind)).some(([key, value]) => {
    const used = trained[key as Key] ?? null;
    return typeof used === "number" ? value === "" || Number(value) !== used : value !== used;
  });
}

/** A preset sets everything, so it clears the settings that were named beside it. */
export function choosePreset(preset: string) {
  const cleared = Object.keys(named.peek()).map((key) => [key, null]);
  setLink({ ...Object.fromEntries(cleared), preset });
}

const checkLink = call<{ named: Link }, { good: Link; problems: Message[] }>("common.check_link");

/** 0 until Python is up and has checked the link; then a new number for each link opened. */
export const checked = signal(0);
let checks = 0;

effect(() => {
  arrivals.value;
  checked.value = 0;
  if (python.state.value === "ready") untracked(check);
});

async function check() {
  const [mine, asked] = [++checks, named.value];
  const answer = await checkLink({ named: asked });
  if (!answer || mine !== checks) return;
  const changes: Record<string, string | null> = {};
  for (const [key, value] of Object.entries(asked)) {
    if (answer.good[key] !== value) changes[key] = answer.good[key] ?? null;
  }
  for (const [key, values] of Object.entries(PAGE_KEYS)) {
    const value = link.value[key];
    if (value === undefined || !values || values.includes(value)) continue;
    changes[key] = null;
    answer.problems.push(message("badChoice", { key, value, among: values.join(", ") }));
  }
  batch(() => {
    if (Object.keys(changes).length) setLink(changes);
    if (answer.problems.length) notify(message("badLink"), ...answer.problems);
    checked.value = mine;
  });
}

/** Calls `follow` when the view appears and at each link opened, once Python has checked it. */
export function useLinkOpened(follow: () => void) {
  // Before the page is painted, so that it never looks ready while work is about to begin.
  useLayoutEffect(() => checked.subscribe((number) => number && follow()), []);
}
