/** Where in the lesson the link is, and the ways to go elsewhere. */
import { batch, computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { reset, sheet } from "../2d/points";
import { EMPTY, fit, put, subject } from "../digits/reading";
import { address, type Link, link, openLink, setLink, view } from "../link";
import { message } from "../messages/shell";
import { notify } from "../ui/notices";
import { numberOf, STEPS, type Step } from "./steps";

export const HANDOUTS = ["worksheet", "notes"] as const;

export const handout = computed(() => HANDOUTS.find((name) => name === link.value.show));
export const current = computed(() =>
  STEPS.find((step) => `${numberOf(step)}` === link.value.step),
);

/** An empty value among the changes takes that key out. */
export function linkOf(step: Step, changes: Link = {}): Link {
  const values = { view: "lesson", step: `${numberOf(step)}`, ...step.setup, ...changes };
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value));
}

/** A link need only name the step: its set-up is filled in here. */
export function completeLink() {
  if (view.value !== "lesson" || handout.value) return;
  const step = current.value;
  if (!step) {
    dropBad("step", STEPS.map(numberOf));
    dropBad("show", HANDOUTS);
  } else if (!link.value.panels) setLink({ ...step.setup, ...link.value });
}

function dropBad(key: string, among: readonly unknown[]) {
  const value = link.value[key];
  if (value === undefined) return;
  setLink({ [key]: null });
  notify(message("badLink"), message("badChoice", { key, value, among: among.join(", ") }));
}

const pointsEdited = (step: Step) => step.view === "2d" && !!sheet.value?.original;

/** Whether the screen may differ from what the step's text describes. */
export function altered(step: Step) {
  const { lang: _, ...now } = link.value;
  const planned = linkOf(step);
  return (
    pointsEdited(step) || Object.keys({ ...now, ...planned }).some((k) => now[k] !== planned[k])
  );
}

/** Clears away what earlier play left outside the link. Each view's Undo brings it back. */
export function tidy(step: Step) {
  if (pointsEdited(step)) reset();
  if (step.view !== "digits") return;
  fit.value = true;
  if (subject.value !== EMPTY) put(EMPTY);
}

export function openStep(step: Step) {
  batch(() => {
    openLink(linkOf(step));
    tidy(step);
  });
}

interface GoProps {
  to: Step | Link;
  class?: string;
  title?: string;
  "aria-current"?: "step";
  children: ComponentChildren;
}

/** A link to a step, or to any other place. */
export function Go({ to, ...rest }: GoProps) {
  const step = STEPS.find((one) => one === to);
  return (
    <a
      {...rest}
      href={address(step ? linkOf(step) : (to as Link))}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        if (step) openStep(step);
        else openLink(to as Link);
        scrollTo(0, 0);
      }}
    />
  );
}
