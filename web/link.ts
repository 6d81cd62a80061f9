/** The address after the #: the view and its settings, so that any state can be shared. */
import { batch, computed, signal } from "@preact/signals";

export type Link = Record<string, string>;

export const VIEWS = ["digits", "regularisation", "2d", "data", "exercises", "lesson"] as const;
export type View = (typeof VIEWS)[number];

const read = (): Link => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
export const address = (values: Link) => `#${new URLSearchParams(values)}`;

export const link = signal(read());
export const view = computed(() => VIEWS.find((name) => name === link.value.view) ?? "digits");

/** Counts the times that a whole link was opened, as against one control being changed. */
export const arrivals = signal(0);

/** Marks the steps of history that the lab wrote, as against links from outside. */
const OURS = "logitlab";

let timer: number | undefined;
let known = location.hash; // as last written or read
let written: Link | undefined;

/** Changes some values; null removes one. */
export function setLink(changes: Record<string, string | number | null>) {
  const entries = Object.entries({ ...link.peek(), ...changes });
  link.value = Object.fromEntries(entries.flatMap(([k, v]) => (v === null ? [] : [[k, `${v}`]])));
  if (timer === undefined) writeAddress();
  else awaitRest();
}

function writeAddress() {
  if (location.hash !== known) return; // a new link is about to arrive, and must not be lost
  written = link.peek();
  history.replaceState(OURS, "", address(written));
  known = location.hash;
  awaitRest();
}

/** Rewriting the address is slow, and browsers refuse to do it as often as a slider moves. */
function awaitRest() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = undefined;
    if (link.peek() !== written) writeAddress();
  }, 150);
}

/** Goes to a new link, as a step that the Back button undoes. The language carries over. */
export function openLink(values: Link) {
  const { lang } = link.peek();
  history.replaceState(OURS, "", address(link.peek()));
  history.pushState(OURS, "", address(lang ? { ...values, lang } : values));
  arrive();
}

function arrive() {
  known = location.hash;
  batch(() => {
    const { lang } = link.peek();
    link.value = read();
    // Back and Forward keep the language that was chosen since.
    if (lang && lang !== link.peek().lang && history.state === OURS) setLink({ lang });
    arrivals.value++;
  });
}
addEventListener("hashchange", arrive);

// The views of the digits share their settings; each other view has its own.
const scope = (name: View) => (name === "regularisation" ? "digits" : name);
const remembered = new Map<string, Link>();

export const remember = (name: View, values: Link) => remembered.set(scope(name), values);

/** The link to a view, as it was last left. */
export function linkTo(name: View): Link {
  remember(view.value, link.value);
  const { lang: _, ...settings } = remembered.get(scope(name)) ?? {};
  return { ...settings, view: name };
}
