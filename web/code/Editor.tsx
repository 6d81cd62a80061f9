/** Python in CodeMirror, to edit or only to read. */
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  code: string;
  /** Of the element that takes the typing. */
  attributes: Record<string, string>;
  firstLine?: number;
  /** Without it, the code is read-only. */
  onChange?(code: string): void;
  /** Ctrl+Enter. */
  onRun?(): void;
}

// The page's own colours, so that the editor follows its theme.
const look = [
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, color: "var(--series-2)" },
      { tag: tags.string, color: "var(--series-0)" },
      { tag: [tags.number, tags.bool, tags.null], color: "var(--series-4)" },
      { tag: tags.comment, color: "var(--soft)", fontStyle: "italic" },
      { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "bold" },
    ]),
  ),
  EditorView.theme({
    "&": {
      boxSizing: "border-box",
      height: "100%",
      overflow: "hidden",
      border: "1px solid var(--edge)",
      borderRadius: "8px",
      background: "var(--well)",
      fontSize: "var(--code-size, 14px)",
    },
    "&.cm-focused": { outline: "2px solid var(--accent)" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: 1.5 },
    ".cm-content": { caretColor: "var(--ink)" },
    ".cm-gutters": { border: "none", background: "var(--well)", color: "var(--soft)" },
  }),
];

// Left to itself, Chromium gives text typed over a selection an inline style, against the policy.
const typingOver = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data) return false;
    document.dispatchEvent(new Event("selectionchange")); // the real one may still be on its way
    if (view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), {
      userEvent: "input.type",
      scrollIntoView: true,
    });
    return true;
  },
});

const labels = new Compartment();

export function Editor(props: Props) {
  const { code, attributes, firstLine = 1 } = props;
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const run = () => {
      latest.current.onRun?.();
      return true;
    };
    const editing = [
      history(),
      indentUnit.of("    "),
      bracketMatching(),
      // Tab indents; after Escape it leaves the editor.
      keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      typingOver,
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) latest.current.onChange?.(state.doc.toString());
      }),
    ];
    const view = new EditorView({
      doc: code,
      // In a shadow root CodeMirror needs no <style> element, which the page's policy forbids.
      parent: box.current?.attachShadow({ mode: "open" }),
      extensions: [
        pythonLanguage,
        look,
        labels.of([]),
        lineNumbers({ formatNumber: (line) => `${line + firstLine - 1}` }),
        props.onChange ? editing : [EditorState.readOnly.of(true), EditorView.editable.of(false)],
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const content = EditorView.contentAttributes.of({ tabindex: "0", ...attributes });
    editor.current?.dispatch({ effects: labels.reconfigure(content) });
  }, [JSON.stringify(attributes)]);

  useLayoutEffect(() => {
    const doc = editor.current?.state.doc;
    if (!doc || doc.toString() === code) return;
    editor.current?.dispatch({ changes: { from: 0, to: doc.length, insert: code } });
  }, [code]);

  return <div ref={box} class="editor" />;
}
