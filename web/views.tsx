/** Loads a view's code when it is first opened. Each folder's View.tsx exports its component. */
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { ShowCode } from "./code/ShowCode";
import DigitsView from "./digits/View";
import type { View } from "./link";
import { message } from "./messages/shell";
import { notify } from "./ui/notices";

const modules = import.meta.glob<{ default: ComponentType }>(["./*/View.tsx", "!./digits/*"]);
const requested = new Set<View>();

export const loaded = signal<Partial<Record<View, ComponentType>>>({ digits: DigitsView });

export function ViewOf({ name }: { name: View }) {
  const Component = loaded.value[name];
  if (!Component && !requested.has(name)) {
    requested.add(name);
    modules[`./${name}/View.tsx`]?.().then(
      (module) => {
        loaded.value = { ...loaded.value, [name]: module.default };
      },
      () => {
        loaded.value = { ...loaded.value, [name]: () => null };
        notify(message("viewMissing"));
      },
    );
  }
  if (!Component) return null;
  return (
    <>
      <Component />
      <ShowCode view={name} />
    </>
  );
}
