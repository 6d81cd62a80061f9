import { t } from "../messages/digits";
import { chance, percent } from "../ui/format";
import { Panel } from "../ui/Panel";
import { answer, asked, EMPTY, subject } from "./reading";
import { Teach, Why } from "./Why";

export const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** `teachable` offers corrections, which only the Digits view's own model learns. */
export function Answer({ teachable = false }) {
  return (
    <Panel name="answer" title={t("answer")}>
      <Verdict />
      <Bars />
      <Why />
      {teachable && <Teach />}
    </Panel>
  );
}

function Verdict() {
  const found = answer.value;
  const digit = found?.sure ? found.digit : null;
  const share = found && chance(found.probabilities[found.digit]);
  const course = found && {
    digit: found.course.digit,
    share: chance(found.course.probability),
  };
  return (
    <div class="verdict">
      <div class="digit" data-mark={found && !found.sure ? "?" : undefined} aria-hidden="true">
        <span data-testid="prediction">{digit}</span>
      </div>
      {found && course ? (
        <div>
          <b data-testid="confidence">{found.sure ? t("confidence", { share }) : t("notSure")}</b>
          <p class="hint" data-testid="course-answer">
            {found.sure ? t("courseSays", course) : t("notSureWhy")}
          </p>
        </div>
      ) : (
        <p class="hint">{t(subject.value === EMPTY ? "empty" : "waiting")}</p>
      )}
      <p class="unseen" role="status">
        {found && (found.sure ? t("announce", { digit, share }) : t("notSure"))}
      </p>
    </div>
  );
}

function Bars() {
  const found = answer.value;
  return (
    <fieldset class="bars" aria-label={t("bars")} data-testid="bars" disabled={!found}>
      {DIGITS.map((digit) => {
        const p = found?.probabilities[digit];
        return (
          <button
            type="button"
            key={digit}
            class={found?.sure && found.digit === digit ? "top" : ""}
            aria-pressed={asked.value === digit}
            data-value={p}
            onClick={() => {
              asked.value = asked.value === digit ? null : digit;
            }}
          >
            <b>{digit}</b> <small>{p === undefined ? "" : percent(p, 0)}</small>
            <span style={{ "--share": p ?? 0 }} />
          </button>
        );
      })}
    </fieldset>
  );
}
