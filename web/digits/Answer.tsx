import { t } from "../messages/digits";
import { percent } from "../ui/format";
import { Panel } from "../ui/Panel";
import { Ink } from "../ui/pictures";
import { answer, EMPTY, subject } from "./reading";

export const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

export function Answer() {
  return (
    <Panel name="answer" title={t("answer")}>
      <Verdict />
      <Bars />
      <div class="case">
        <figure>
          <Ink row={answer.value?.row} label={t("seesLabel")} />
          <figcaption>{t("sees")}</figcaption>
        </figure>
      </div>
    </Panel>
  );
}

function Verdict() {
  const found = answer.value;
  const digit = found?.sure ? found.digit : null;
  const share = found && percent(found.probabilities[found.digit], 1);
  const course = found && {
    digit: found.course.digit,
    share: percent(found.course.probability, 0),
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
        {found && (found.sure ? t("announce", { digit }) : t("notSure"))}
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
            aria-label={t("bar", { digit, share: percent(p, 0) })}
            data-value={p}
          >
            <small>{p === undefined ? "" : percent(p, 0)}</small>
            <span style={{ "--share": p ?? 0 }} />
            {digit}
          </button>
        );
      })}
    </fieldset>
  );
}
