import { t } from "../messages/shell";
import { busy, stop } from "./student";

/** With no `onRun` it submits its form. It is never truly disabled, or it would lose the focus. */
export function RunButtons({ label, onRun }: { label: string; onRun?(): void }) {
  return (
    <>
      <button
        type="submit"
        class="primary"
        data-testid="exercise-check"
        aria-disabled={busy.value}
        onClick={onRun}
      >
        {label}
      </button>
      <button type="button" data-testid="exercise-stop" disabled={!busy.value} onClick={stop}>
        {t("stop")}
      </button>
    </>
  );
}
