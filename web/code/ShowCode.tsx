import { useSignal } from "@preact/signals";
import { link, type View } from "../link";
import { t } from "../messages/code";
import { message } from "../messages/shell";
import { notify } from "../ui/notices";
import "./button.css";

/** A button alone: the reader and its editor are loaded when it is pressed. */
export function ShowCode({ view }: { view: View }) {
  const reader = useSignal<typeof import("./Reader") | null>(null);
  if (link.value.panels || view === "lesson") return null;
  const show = (module: typeof reader.value) => {
    reader.value = module;
  };
  return (
    <div class="show-code">
      <button
        type="button"
        class="quiet"
        data-testid="show-code"
        onClick={() => import("./Reader").then(show, () => notify(message("viewMissing")))}
      >
        <code aria-hidden="true">{"</>"}</code> {t("show")}
      </button>
      {reader.value && <reader.value.Reader key={view} view={view} onClose={() => show(null)} />}
    </div>
  );
}
