import type { ComponentChildren } from "preact";
import { link } from "../link";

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
  const only = link.value.panels;
  if (only && !only.split(",").includes(name)) return null;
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
