import { useSignal } from "@preact/signals";
import { t } from "../messages/data";
import { count } from "../ui/format";

/** A long list a page at a time: the page's items, and the buttons that turn it. */
export function usePages<Item>(items: Item[], size: number) {
  const wanted = useSignal(0);
  const first = wanted.value < items.length ? wanted.value : 0;
  const last = Math.min(first + size, items.length);
  const turn = (label: string, to: number) => (
    <button
      type="button"
      class="quiet"
      disabled={to < 0 || to >= items.length}
      onClick={() => {
        wanted.value = to;
      }}
    >
      {label}
    </button>
  );
  const buttons = items.length > size && (
    <span class="row hint">
      {turn(t("earlier"), first - size)}
      {t("range", { first: count(first + 1), last: count(last), count: count(items.length) })}
      {turn(t("later"), first + size)}
    </span>
  );
  return [items.slice(first, last), buttons] as const;
}
