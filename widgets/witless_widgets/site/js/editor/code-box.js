// CodeMirror, set up for Python in the book's colours.

import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--w-accent)" },
  { tag: tags.string, color: "var(--w-good)" },
  { tag: tags.number, color: "var(--w-warn)" },
  { tag: tags.comment, color: "var(--w-muted)" },
]);

export class CodeBox {
  #view;

  constructor(text, { onEdit, onRun }) {
    const run = () => (onRun(), true);
    const extensions = [
      keymap.of([{ key: "Mod-Enter", run }, { key: "Shift-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      history(),
      lineNumbers(),
      syntaxHighlighting(colours),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Python code", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
    ];
    this.#view = new EditorView({ doc: text, extensions });
    this.element = this.#view.dom;
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  set text(insert) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert }, annotations: isolateHistory.of("full") });
  }

  // Puts the cursor at the end of a line.
  goTo(line = Infinity) {
    const { doc } = this.#view.state;
    this.#view.dispatch({ selection: { anchor: doc.line(Math.min(line, doc.lines)).to }, scrollIntoView: true });
    this.#view.focus();
  }
}
