import { useSignal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../messages/code";
import { call } from "../runtime/jobs";
import { python } from "../runtime/python";
import { Editor } from "./Editor";
import "./reader.css";
import sources from "./sources.json";

interface Source {
  file: string;
  line: number;
  code: string;
}

const read = call<{ name: string }, Source>("source.read");

/** The parts of the core that are behind a view, read from the Python that is running. */
export function Reader({ view, onClose }: { view: keyof typeof sources; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const chosen = useSignal(sources[view][0]);
  const source = useSignal<Source | undefined>(undefined);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useSignalEffect(() => {
    const name = chosen.value;
    if (python.state.value !== "ready") return;
    read({ name }).then((found) => {
      if (name === chosen.peek()) source.value = found;
    });
  });

  const shown = source.value;
  return (
    <dialog ref={dialog} class="reader" aria-label={t("title")} onClose={onClose}>
      <div class="panel-head">
        <h2>{t("title")}</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          {t("close")}
        </button>
      </div>
      <div class="row">
        {sources[view].map((name) => (
          <button
            type="button"
            aria-pressed={name === chosen.value}
            onClick={() => {
              chosen.value = name;
            }}
          >
            <code>{name.split(/[.:]/).at(-1)}</code>
          </button>
        ))}
      </div>
      <p class="hint" role="status">
        {shown ? t("from", { file: shown.file }) : t("waiting")}
      </p>
      {shown && (
        <Editor
          key={`${shown.file}:${shown.line}`}
          code={shown.code}
          firstLine={shown.line}
          attributes={{ "aria-label": shown.file, "data-testid": "source" }}
        />
      )}
    </dialog>
  );
}
