/** The style sheet's colours, for canvases. */
import { computed, signal } from "@preact/signals";

const query = matchMedia("(prefers-color-scheme: dark)");
export const dark = signal(query.matches);
query.onchange = () => {
  dark.value = query.matches;
};

const palette = computed(() => ({ dark: dark.value, known: new Map<string, string>() }));

/** The value of `--name` in base.css. A component that asks is drawn again in a new theme. */
export function colour(name: string): string {
  const { known } = palette.value;
  const value =
    known.get(name) || getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
  known.set(name, value);
  return value;
}

/** Colours that stay apart with colour blindness, for lines and classes. */
export const seriesColour = (index: number) => colour(`series-${index % 6}`);
