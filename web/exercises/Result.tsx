import { hint, t } from "../messages/exercises";
import { Prose } from "./Prose";
import type { Verdict } from "./student";

export function Result({ verdict, headline }: { verdict: Verdict; headline: string }) {
  const { passed, inputs = [], expected, actual, traceback, printed } = verdict;
  return (
    <div
      class="result"
      data-testid="exercise-result"
      data-state={passed ? "pass" : "fail"}
      data-hint={verdict.hint}
    >
      <b>
        <span aria-hidden="true">{passed ? "✓" : "✗"}</span> {headline}
        {verdict.function && " · "} <code>{verdict.function}</code>
      </b>
      {verdict.hint && <Prose text={hint(verdict.hint, verdict.function)} />}
      <Text label={t("traceback")} text={traceback} />
      {inputs.length > 0 && (
        <>
          <div class="values">
            <Text label={t("expected")} text={expected} />
            <Text label={t("actual")} text={actual} />
          </div>
          <div class="values">
            {inputs.map(([name, value]) => (
              <Text label={t("input", { name })} text={value} />
            ))}
          </div>
        </>
      )}
      <Text label={t(verdict.cut ? "printedCut" : "printed")} text={printed} />
    </div>
  );
}

function Text({ label, text }: { label: string; text?: string }) {
  if (!text) return null;
  return (
    <figure>
      <figcaption class="hint">{label}</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too */}
      <pre tabIndex={0}>{text}</pre>
    </figure>
  );
}
