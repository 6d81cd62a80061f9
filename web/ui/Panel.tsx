import { computed, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { link, view } from "../link";
import { message } from "../messages/offline";
import { Alert } from "./notices";

const chosen = computed(() => link.value.panels?.match(/[^,\s]+/g));
/** The panels that the view has now, shown or not. */
const present = signal<string[]>([]);

/** Whether the link asks for some panels alone, as for a slide. The lesson picks its own. */
export const excerpt = computed(() => !!chosen.value && view.value !== "lesson");

const unmatched = computed(
  () =>
    excerpt.value &&
    present.value.length > 0 &&
    !chosen.value?.some((name) => present.value.includes(name)),
);

export function NoSuchPanel() {
  if (!unmatched.value) return null;
  return <Alert note message={message("noSuchPanel", { among: present.value.join(", ") })} />;
}

interface Props {
  /** Its name in a link's `panels`, which hides all those that it does not list. */
  name: string;
  title: string;
  /** One sentence on what to notice. */
  hint?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ name, title, hint, actions, children }: Props) {
  useLayoutEffect(() => {
    present.value = [...present.peek(), name];
    return () => {
      present.value = present.peek().toSpliced(present.peek().indexOf(name), 1);
    };
  }, [name]);
  if (chosen.value && !chosen.value.includes(name) && !unmatched.value) return null;
  return (
    <section class={`panel panel-${name}`} aria-label={title}>
      <div class="panel-head">
        <h2>{title}</h2>
        {actions && <div class="row">{actions}</div>}
      </div>
      {hint && <p class="hint">{hint}</p>}
      {children}
    </section>
  );
}
