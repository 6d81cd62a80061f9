import { t } from "../messages/digits";
import { Panel } from "../ui/Panel";
import { Ink } from "../ui/pictures";
import { save } from "../ui/save";
import { corrections, forget } from "./corrections";
import { show } from "./reading";

export function Corrections() {
  const all = corrections.value;
  if (!all.length) return null;
  const lines = () => all.map(([, drawing]) => `${JSON.stringify(drawing)}\n`).join("");
  const actions = (
    <button type="button" onClick={() => save("drawings.jsonl", lines())}>
      {t("export")}
    </button>
  );
  return (
    <Panel name="corrections" title={t("taught")} hint={t("taughtHint")} actions={actions}>
      <ul class="corrections" data-testid="corrections">
        {all.map(([key, { label, strokes, row }]) => (
          <li key={key}>
            <button
              type="button"
              aria-label={t("taughtOne", { digit: label })}
              onClick={() => show(row, strokes)}
            >
              <Ink row={row} />
            </button>
            <b>{label}</b>
            <button
              type="button"
              class="quiet"
              aria-label={t("deleteOne", { digit: label })}
              onClick={() => forget(key)}
            >
              ✕
            </button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
