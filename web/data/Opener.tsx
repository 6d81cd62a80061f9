import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { say } from "../messages";
import { message, t } from "../messages/data";
import { call } from "../runtime/jobs";
import { count } from "../ui/format";
import { FileButton, useDroppedFile } from "../ui/open";
import { Panel } from "../ui/Panel";
import { JobBar } from "../ui/training";
import { LabelChoice } from "./Preview";
import { fromFile, fromText, type Source } from "./sources";
import { amend, failure, learning, nameOf, open, question, sourceOf, study } from "./study";

const example = call<{ words: string }, string>("data.example.example");
const openFile = (file: File) => take(fromFile(file));
const openCells = (text: string) => take(fromText(text, message("pasted")));

/** A file may be dropped far down the page, and what becomes of it is said at the top. */
function take(source: Source) {
  document.querySelector(".panel-file")?.scrollIntoView({ block: "nearest" });
  open(source);
}

async function openExample() {
  const text = await example({ words: t("exampleWords") });
  if (text) open(fromText(text, message("exampleName")));
}

/** Spreadsheets copy a picture of the cells beside their text, so this goes before pasted files. */
function usePastedCells() {
  useEffect(() => {
    const pasted = (event: ClipboardEvent) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (event.target instanceof HTMLInputElement && event.target.type === "number") return;
      if (!/[\r\n]/.test(text.trim())) return;
      event.preventDefault();
      event.stopPropagation();
      openCells(text);
    };
    addEventListener("paste", pasted, true);
    return () => removeEventListener("paste", pasted, true);
  }, []);
}

/** An invitation while nothing is open; then a line about the file. */
export function Opener() {
  useDroppedFile(openFile);
  usePastedCells();
  const pasting = useSignal(false);
  const now = study.value;
  const empty = !now && !question.value;
  const failed = failure.value;
  const facts = now && {
    rows: count(now.learnt?.rows ?? 0),
    features: count(now.learnt?.features ?? 0),
    classes: now.classes.length,
    lambda: now.settings.lambda,
  };
  return (
    <Panel name="file" title={now ? nameOf(sourceOf(now)) : t("invite")}>
      {empty && <p class="lead">{t("inviteHint")}</p>}
      {now && facts && (
        <p class="hint facts" data-testid="facts">
          {t(`kind.${now.kind}`, facts)}
        </p>
      )}
      <div class="row ways">
        {now?.sheet && (
          <LabelChoice sheet={now.sheet} testId="target" onPick={(target) => amend({}, target)} />
        )}
        <FileButton label={t(empty ? "choose" : "another")} onFile={openFile} />
        <button
          type="button"
          aria-expanded={pasting.value}
          onClick={() => {
            pasting.value = !pasting.value;
          }}
        >
          {t("paste")}
        </button>
        {empty && (
          <button type="button" data-testid="example" onClick={openExample}>
            {t("example")}
          </button>
        )}
      </div>
      {pasting.value && <PasteBox />}
      {failed?.source && (
        <p class="alert" role="alert" data-testid="file-error">
          {t("failed", { name: nameOf(failed.source) })} {say(failed.error)}
        </p>
      )}
      {!now?.learnt && (empty || learning.state.value !== "idle") && <JobBar job={learning} />}
      {empty && (
        <dl class="takes">
          {(["takesTables", "takesCourse", "takesModels"] as const).map((kind) => (
            <div>
              <dt>{t(kind)}</dt>
              <dd class="hint">{t(`${kind}Hint`)}</dd>
            </div>
          ))}
        </dl>
      )}
    </Panel>
  );
}

function PasteBox() {
  const text = useSignal("");
  return (
    <div class="row paste">
      <textarea
        rows={3}
        aria-label={t("pasteHere")}
        placeholder={t("pasteHere")}
        data-testid="cells"
        onInput={(event) => {
          text.value = event.currentTarget.value;
        }}
      />
      <button type="button" disabled={!text.value} onClick={() => openCells(text.value)}>
        {t("pasteUse")}
      </button>
    </div>
  );
}
