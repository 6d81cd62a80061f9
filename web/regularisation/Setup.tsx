import { setLink } from "../link";
import { t } from "../messages/regularisation";
import { t as shell } from "../messages/shell";
import { rules } from "../settings";
import { choiceName, Setting } from "../ui/controls";
import { count } from "../ui/format";
import { Panel } from "../ui/Panel";
import { choose, FEWEST, settings, show, size, total } from "./problem";

interface Props {
  onChange: () => void;
}

const STOPS = [FEWEST, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000];

export function Setup({ onChange }: Props) {
  const tabs = (["sweep", "curves", "compare"] as const).map((name) => (
    <button
      type="button"
      key={name}
      data-testid={`show-${name}`}
      aria-pressed={show.value.startsWith(name)}
      onClick={() => {
        setLink({ show: name });
        onChange();
      }}
    >
      {t(`tab.${name}`)}
    </button>
  ));
  return (
    <Panel name="setup" title={t("setup")} actions={tabs}>
      <div class="setup">
        <Size onChange={onChange} />
        <Choice name="data" onChange={onChange} />
        <Choice name="features" onChange={onChange} />
        <Setting kind="digits" name="model" onChange={onChange} />
        <Setting kind="digits" name="seed" onChange={onChange} />
      </div>
    </Panel>
  );
}

/** Like `Setting`, for the two settings whose defaults are this view's own. */
function Choice({ name, onChange }: Props & { name: "data" | "features" }) {
  return (
    <label class="field">
      <span>{shell(`setting.${name}`)}</span>
      <select
        value={settings.value[name] ?? ""}
        data-testid={name}
        onChange={(event) => {
          choose({ [name]: event.currentTarget.value });
          onChange();
        }}
      >
        {rules[name].choices?.map((choice) => (
          <option value={choice}>{choiceName(name, choice)}</option>
        ))}
      </select>
    </label>
  );
}

function Size({ onChange }: Props) {
  const stops = STOPS.filter((stop) => stop < total.value);
  const rows = Math.min(size.value ?? total.value, total.value);
  const words = rows < total.value ? count(rows) : t("all", { rows: count(rows) });
  return (
    <label class="field size">
      <span>
        {t("size")} <b data-testid="size-shown">{words}</b>
      </span>
      <input
        type="range"
        data-testid="size"
        aria-valuetext={words}
        min={0}
        max={stops.length}
        value={stops.filter((stop) => stop < rows).length}
        onInput={(event) => {
          setLink({ size: stops[event.currentTarget.valueAsNumber] ?? null });
          onChange();
        }}
      />
    </label>
  );
}
