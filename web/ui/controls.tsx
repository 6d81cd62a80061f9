/** Controls for the settings. Each reads the link and writes to it. */
import type { ComponentChildren } from "preact";
import { setLink } from "../link";
import { t } from "../messages/shell";
import { choosePreset, type Key, type Kind, presetShown, rules, shown } from "../settings";

interface Props {
  kind: Kind;
  /** Called once the link has the new value. */
  onChange?: () => void;
}

type Word = Parameters<typeof t>[0];
export const choiceName = (key: Key, value: unknown) => t(`${key}.${value ?? "default"}` as Word);

/** A list or a number field, as the settings table says. `choices` narrows a list. */
export function Setting({
  name,
  kind,
  choices,
  onChange,
}: Props & { name: Key; choices?: string[] }) {
  const rule = rules[name];
  const value = (name === "preset" ? presetShown(kind) : shown(kind)[name]) ?? "";
  const options = choices ?? rule.choices;
  const change = ({ currentTarget: { value } }: { currentTarget: { value: string } }) => {
    if (name === "preset") choosePreset(value);
    else setLink({ [name]: options && value === "" ? null : value });
    onChange?.();
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: it holds one of two controls
    <label class="field">
      <span>{t(`setting.${name}` as Word)}</span>
      {options ? (
        <select value={value} onChange={change} data-testid={name}>
          {(value === "" || (name === "model" && kind === "table")) && (
            <option value="">{choiceName(name, null)}</option>
          )}
          {options.map((choice) => (
            <option value={choice}>{choiceName(name, choice)}</option>
          ))}
        </select>
      ) : (
        <input
          type="number"
          value={value}
          min={rule.low}
          max={rule.high}
          step={rule.whole ? 1 : "any"}
          onInput={change}
          data-testid={name}
        />
      )}
    </label>
  );
}

const LOWEST = -3; // powers of ten; one notch below it stands for λ = 0
const NOTCH = 0.05;

/** λ as a log slider and a number field. `onSlide` follows the slider; `onChange`, the field. */
export function Lambda({ kind, onChange, onSlide }: Props & { onSlide?: () => void }) {
  const value = shown(kind).lambda ?? "";
  return (
    <div class="lambda">
      <span aria-hidden="true">λ</span>
      <input
        type="range"
        aria-label={t("lambdaSlider")}
        aria-valuetext={`${value}`}
        data-testid="lambda-slider"
        min={LOWEST - NOTCH}
        max={3}
        step={NOTCH}
        value={Number(value) > 0 ? Math.log10(Number(value)) : LOWEST - NOTCH}
        onInput={({ currentTarget: { valueAsNumber: power } }) => {
          setLink({
            lambda: power < LOWEST - NOTCH / 2 ? 0 : Number((10 ** power).toPrecision(2)),
          });
          onSlide?.();
        }}
      />
      <input
        type="number"
        aria-label={t("setting.lambda")}
        data-testid="lambda"
        min={0}
        step="any"
        value={value}
        onInput={(event) => {
          setLink({ lambda: event.currentTarget.value });
          onChange?.();
        }}
      />
    </div>
  );
}

interface FormProps {
  kind: Kind;
  /** `live` is for the slider, which the auto solver follows as it moves. */
  retrain(live: boolean): void;
  children: ComponentChildren;
}

/** λ and Retrain, which Enter in any field also presses. */
export function RetrainForm({ kind, retrain, children }: FormProps) {
  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        retrain(false);
      }}
    >
      <div class="row">
        <Lambda kind={kind} onSlide={() => shown(kind).solver === "gd" || retrain(true)} />
        <button type="submit" class="primary" data-testid="retrain">
          {t("retrain")}
        </button>
      </div>
      {children}
    </form>
  );
}

/** The rarer settings, folded away. Gradient descent's own are always among them. */
export function MoreSettings({ kind, names }: { kind: Kind; names: Key[] }) {
  return (
    <details class="more">
      <summary>{t("moreSettings")}</summary>
      <div class="fields">
        {names.map((name) => (
          <Setting key={name} kind={kind} name={name} />
        ))}
        <fieldset disabled={shown(kind).solver !== "gd"}>
          <Setting kind={kind} name="alpha" />
          <Setting kind={kind} name="steps" />
        </fieldset>
      </div>
    </details>
  );
}
