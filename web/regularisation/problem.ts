/** What the link asks of this view. */
import { computed, signal } from "@preact/signals";
import { type Link, link, setLink } from "../link";
import { message } from "../messages/regularisation";
import { message as shell } from "../messages/shell";
import { named, type Settings, shown } from "../settings";
import { notify } from "../ui/notices";

const SHOWS = ["sweep", "curves", "compare", "compare-models", "compare-solvers"] as const;
export type Show = (typeof SHOWS)[number];
export const FEWEST = 50;

export const show = computed(() => SHOWS.find((name) => name === link.value.show) ?? "sweep");

/** The number of training digits; null for all of them. */
export const size = computed(() => {
  const asked = Number(link.value.size);
  return Number.isSafeInteger(asked) && asked >= FEWEST ? asked : null;
});

/** How many training digits there are to choose from, as Python last said. */
export const total = signal(5000);

/**
 * Overfitting is plainest on the course's pixels, so they stand in where the link names no digits.
 * They stay out of the link until something is chosen: a visit must not change the pad's model.
 */
const implied = computed<Link>(() => {
  const { preset, data, features } = link.value;
  return preset || data || features ? ({} as Link) : { data: "course", features: "pixels" };
});

export const asked = computed<Link>(() => ({ ...named.value, ...implied.value }));
export const settings = computed<Settings>(() => ({ ...shown("digits"), ...implied.value }));

export const choose = (changes: Link) => setLink({ ...implied.value, ...changes });

/** The sweep's models are optima, so the link must ask for the optimum too. */
export const takeLambda = (lambda: number) =>
  choose({ lambda: `${lambda}`, ...(settings.value.solver !== "auto" && { solver: "auto" }) });

export function dropBadValues() {
  const given = link.value;
  const badSize = given.size !== undefined && size.value === null;
  const badShow = given.show !== undefined && given.show !== show.value;
  if (!badSize && !badShow) return;
  const among = SHOWS.join(", ");
  notify(
    shell("badLink"),
    ...(badSize ? [message("badSize", { value: given.size, fewest: FEWEST })] : []),
    ...(badShow ? [shell("badChoice", { key: "show", value: given.show, among })] : []),
  );
  setLink({ ...(badSize && { size: null }), ...(badShow && { show: null }) });
}
