import { signal } from "@preact/signals";
import { t } from "../messages/digits";
import { chance } from "../ui/format";
import { Ink, Signed } from "../ui/pictures";
import { corrections, forget, keep } from "./corrections";
import { Strokes } from "./Pad";
import { answer, type Subject, subject } from "./reading";

const signed = (value: number) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;

/** What the model sees, the evidence on the drawing, and the sum that it makes. */
export function Why() {
  const found = answer.value;
  const why = found?.case;
  const digit = why?.digit;
  const title = !why ? t("whyEmpty") : t(digit === found.digit ? "why" : "whyNot", { digit });
  const line = (kind: string, label: string, text?: string) => (
    <div class={kind}>
      <dt>{label}</dt>
      <dd>{text}</dd>
    </div>
  );
  return (
    <div class="case">
      <figure>
        <Ink row={found?.row} label={t("seesLabel")} />
        <figcaption>{t("sees")}</figcaption>
      </figure>
      <figure>
        <div class="overlay">
          {found?.to.strokes.length ? (
            <Strokes strokes={found.to.strokes} box={found.box} />
          ) : (
            <Ink row={found?.row} />
          )}
          <Signed
            sketch={why?.evidence}
            limit={why?.limit ?? 1}
            label={why && t("evidenceLabel", { digit })}
          />
        </div>
        <figcaption data-testid="why">{title}</figcaption>
      </figure>
      <dl class="sum" data-testid="sum">
        {line("bias", t("bias"), why && signed(why.bias))}
        {line("for", t("evidenceFor"), why && signed(why.evidence_for))}
        {line("against", t("evidenceAgainst"), why && signed(why.evidence_against))}
        {line("score", t("score"), why && signed(why.score))}
        {line("probability", `${why?.model ?? "softmax"}(z)`, why && chance(why.probability))}
      </dl>
    </div>
  );
}

const lastKept = signal<{ subject: Subject; key: string; digit: number } | null>(null);

export function Teach() {
  const found = answer.value;
  if (!found) return <p class="teach" />;
  const { digit } = found.case;
  const last = lastKept.value;
  const kept =
    last?.subject === subject.value && corrections.value.some(([key]) => key === last.key);
  const teach = () => {
    if (kept) forget(last.key); // one drawing has one label
    lastKept.value = {
      subject: subject.value,
      key: keep(digit, found.to.strokes, found.row),
      digit,
    };
  };
  if (kept && last.digit === digit) {
    return (
      <p class="teach hint" role="status">
        {t("corrected", { digit })}
      </p>
    );
  }
  // An answer lags behind the pen, and half a drawing must not be kept.
  const current = found.to.strokes === subject.value.strokes && found.to.asked !== null;
  if (!current || (found.sure && digit === found.digit)) {
    return <p class="teach hint">{t("correctHint")}</p>;
  }
  return (
    <p class="teach">
      <button type="button" data-testid="teach" onClick={teach}>
        {t("correct", { digit })}
      </button>
    </p>
  );
}
