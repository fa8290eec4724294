// CodeMirror, with a state for each file, so that each has its own cursor and history.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** @typedef {{line: number, severity: "error" | "info", message: string}} Mark */

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--trial)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--now)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: [tags.function(tags.propertyName), tags.className], color: "var(--flight)" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "0.93rem" },
  "&.cm-focused": { outline: "2px solid var(--flight)" },
  ".cm-scroller": { fontFamily: "var(--mono)" },
  "& .cm-content": { caretColor: "var(--ink)" },
  "& .cm-gutters": { background: "var(--tint)", color: "var(--muted)", border: "none" },
  "& .cm-tooltip, & .cm-panels": { background: "var(--tint)", color: "var(--ink)" },
  "& .cm-button, & .cm-textfield": { background: "var(--paper)" },
  ".cm-lintRange-error": { backgroundColor: "var(--fault-tint)" },
});

/** @type {import("@codemirror/state").AnnotationType<boolean>} */
const fromOutside = Annotation.define();

export class Editor {
  #view;
  #name = "";
  /** @type {Map<string, EditorState>} */
  #states = new Map();
  /** @type {Map<string, Mark[]>} Those that the file has not been given yet. */
  #marks = new Map();
  #onEdit;

  /**
   * @param {HTMLElement} parent
   * @param {(before: string, text: string) => void} onEdit
   */
  constructor(parent, onEdit) {
    this.#view = new EditorView({ parent });
    this.#onEdit = onEdit;
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {boolean} isFixed
   */
  show(name, text, isFixed) {
    const view = this.#view;
    const isRenamed = text === view.state.doc.toString() && isFixed === view.state.readOnly;
    if (name !== this.#name && !(isRenamed && this.#name)) {
      this.#states.set(this.#name, view.state);
      view.setState(this.#states.get(name) ?? this.#newState(text, isFixed));
    }
    this.#name = name;
    if (text !== view.state.doc.toString()) {
      const { anchor } = view.state.selection.main;
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        selection: { anchor: Math.min(anchor, text.length) },
        annotations: fromOutside.of(true),
      });
    }
    this.#giveMarks();
  }

  /** @param {Map<string, Mark[]>} marks By file. They replace all others. */
  mark(marks) {
    const known = [this.#name, ...this.#states.keys()];
    this.#marks = new Map(
      [...known.map((name) => /** @type {const} */ ([name, []])), ...marks].map(([name, list]) => [
        name,
        [...list],
      ]),
    );
    this.#giveMarks();
  }

  #giveMarks() {
    const marks = this.#marks.get(this.#name);
    if (!marks) {
      return;
    }
    this.#marks.delete(this.#name);
    const { state } = this.#view;
    const diagnostics = marks
      .filter(({ line }) => line >= 1)
      .map(({ line, severity, message }) => {
        const { from, to, text } = state.doc.line(Math.min(line, state.doc.lines));
        return { from: from + Math.max(text.search(/\S/), 0), to, severity, message };
      });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
    const error = diagnostics.find(({ severity }) => severity === "error");
    if (error) {
      this.#view.dispatch({ effects: EditorView.scrollIntoView(error.from, { yMargin: 60 }) });
    }
  }

  /**
   * @param {string} doc
   * @param {boolean} isFixed
   */
  #newState(doc, isFixed) {
    // Ctrl+Enter is the page's.
    const usual = defaultKeymap.filter(({ key }) => key !== "Mod-Enter");
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      indentOnInput(),
      indentUnit.of("    "),
      bracketMatching(),
      closeBrackets(),
      isFixed ? EditorState.readOnly.of(true) : python(),
      syntaxHighlighting(colours),
      theme,
      keymap.of([
        ...closeBracketsKeymap,
        ...usual,
        ...searchKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
      EditorView.contentAttributes.of({
        "aria-label": "The file",
        "aria-describedby": "editor-keys",
      }),
      EditorView.updateListener.of(({ docChanged, transactions, startState, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(fromOutside))) {
          this.#onEdit(startState.doc.toString(), state.doc.toString());
        }
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}
