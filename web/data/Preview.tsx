/** What was understood of a table, and the choices that the user has about it. */
import { useSignal } from "@preact/signals";
import { say } from "../messages";
import { t } from "../messages/data";
import { t as shell } from "../messages/shell";
import type { Message } from "../runtime/contract";
import { count } from "../ui/format";
import { Alert } from "../ui/notices";
import { Panel } from "../ui/Panel";
import { usePages } from "./Pages";
import { FileSettings } from "./Result";
import {
  amend,
  answer,
  attempts,
  nameOf,
  study as open,
  type Question,
  question,
  type Sheet,
  type Study,
  sourceOf,
  type Use,
} from "./study";

const COLUMNS = 40;
const CANDIDATES = 12;

export function Preview({ study }: { study: Study }) {
  const { sheet, notes } = study;
  const hint = sheet && t("previewHint", { rows: count(sheet.rows) });
  return (
    <Panel name="preview" title={t("preview")} hint={hint}>
      {sheet && <Rows sheet={sheet} onUse={amend} />}
      <Notes notes={notes} />
    </Panel>
  );
}

/** A table that waits for its label column, or for some other way out of its problem. */
export function Asking({ asked }: { asked: Question }) {
  const use = useSignal<Use>({});
  const target = useSignal(asked.target ?? ""); // an empty one has the label guessed
  const pick = (name: string) => {
    target.value = name;
    answer(asked, use.value, name);
  };
  const { sheet } = asked;
  const cancel = () => {
    question.value = null;
  };
  const actions = (
    <>
      <button type="button" onClick={() => pick(target.value)}>
        {t("tryAgain")}
      </button>
      <button type="button" onClick={cancel}>
        {t("cancel")}
      </button>
    </>
  );
  return (
    <Panel
      name="question"
      title={t("question", { name: nameOf(sourceOf(asked)) })}
      actions={actions}
    >
      <Alert message={asked.problem} />
      <div class="row" data-testid="candidates">
        {sheet.candidates.length > 0 && <b>{t("whichLabel")}</b>}
        {sheet.candidates.slice(0, CANDIDATES).map((name) => (
          <button type="button" onClick={() => pick(name)}>
            {name}
          </button>
        ))}
        <LabelChoice sheet={sheet} onPick={pick} />
      </div>
      <Rows
        sheet={sheet}
        use={use.value}
        onUse={(change) => {
          use.value = { ...use.value, ...change };
        }}
      />
      {!open.value?.learnt && <FileSettings kind="table" binary />}
    </Panel>
  );
}

interface Choice {
  sheet: Sheet;
  testId?: string;
  onPick(name: string): void;
}

export function LabelChoice({ sheet, testId, onPick }: Choice) {
  attempts.value;
  const label = sheet.columns.find(({ role }) => role === "label")?.name;
  const likely = new Set(sheet.candidates);
  const others = sheet.columns.map(({ name }) => name).filter((name) => !likely.has(name));
  const group = (title: string, names: string[]) =>
    names.length > 0 && (
      <optgroup label={title}>
        {names.map((name) => (
          <option value={name}>{name}</option>
        ))}
      </optgroup>
    );
  return (
    <label class="row label-choice">
      <span class="hint">{shell("setting.target")}</span>
      <select
        value={label ?? ""}
        data-testid={testId}
        onChange={(event) => onPick(event.currentTarget.value)}
      >
        {label === undefined && <option value="">{t("pickColumn")}</option>}
        {group(t("likely"), sheet.candidates)}
        {group(t("others"), others)}
      </select>
    </label>
  );
}

function Rows({ sheet, use, onUse }: { sheet: Sheet; use?: Use; onUse(change: Use): void }) {
  attempts.value;
  const numbered = sheet.columns.map((column, at) => ({ ...column, at }));
  const [columns, pages] = usePages(numbered, COLUMNS);
  const heading = ({ name, kind, missing, role }: Sheet["columns"][number]) => (
    <th scope="col" class={role}>
      {role === "label" ? (
        name
      ) : (
        <label>
          <input
            type="checkbox"
            aria-label={t("useColumn", { name })}
            checked={role ? role === "feature" : use?.[name] !== false}
            disabled={kind === "empty"}
            onChange={(event) => onUse({ [name]: event.currentTarget.checked })}
          />
          {name}
        </label>
      )}
      <small>
        {t(role === "label" || role === "unused" ? `role.${role}` : `type.${kind}`)}
        {missing > 0 && ` · ${t("missing", { count: count(missing) })}`}
      </small>
    </th>
  );
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must take the focus */}
      <div class="scroll tall" tabIndex={0}>
        <table class="sheet" data-testid={use ? "question-rows" : "preview"}>
          <thead>
            <tr>
              <th scope="col">{t("line")}</th>
              {columns.map(heading)}
            </tr>
          </thead>
          <tbody>
            {sheet.head.map((cells, row) => (
              <tr>
                <th scope="row">{sheet.lines[row]}</th>
                {columns.map(({ at, role }) => (
                  <td class={role}>{cells[at].slice(0, 60) || "–"}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {pages}
    </>
  );
}

export function Notes({ notes, testId = "notes" }: { notes: Message[]; testId?: string }) {
  const [shown, pages] = usePages(notes, 20);
  return (
    <>
      <ul class="notes" aria-label={t("notes")} data-testid={testId}>
        {shown.map((note) => (
          <li>{say(note)}</li>
        ))}
      </ul>
      {pages}
    </>
  );
}
