// One cell's editor: its code, its buttons, and what its last run showed.

import { guardPress, refuseUnseen } from "../../../kit/js/presses.js";
import { CodeBox } from "./code-box.js";
import { element } from "../page/elements.js";

const KEYS = "Shift+Enter runs it. Esc, then Tab, leaves the box.";

export const button = (label, onclick, style = "") =>
  element("button", { type: "button", className: `w-button ${style}`, onclick }, label);

export class CellEditor {
  #status = element("p", { className: "trial-status", role: "status" });
  #above = element("details", { className: "trial-above", hidden: true });
  #showing = new AbortController();
  result = element("div", { className: "output trial" });

  // `on` holds what to do at an `edit`, and for `run`, `stop`, `reset` and `save`.
  constructor(place, cell, text, on) {
    this.cell = cell;
    this.box = new CodeBox(text, { onEdit: on.edit, onRun: on.run });
    const once = (work) => (click) => (guardPress(click.currentTarget, click)(), work());
    this.buttons = {
      run: button("Run", once(on.run), "w-primary"),
      stop: button("Stop", () => (on.stop(), this.buttons.run.focus())),
      reset: button("Reset code", once(() => (on.reset(), this.#reset()))),
      save: button("Save as a chapter", once(on.save), "w-quiet"),
    };
    const bar = element("div", { className: "trial-bar" }, ...Object.values(this.buttons));
    const tools = element("div", {}, bar, this.#status);
    refuseUnseen(tools);
    const keys = element("p", { className: "trial-keys" }, KEYS);
    place.querySelector(".edit-code")?.remove();
    place.querySelector(".highlight-python").replaceWith(element("div", { className: "editor" }, this.box.element, keys, tools, this.result, this.#above));
  }

  say(...words) {
    this.#status.className = "trial-status";
    this.#status.replaceChildren(...words);
  }

  complain(...words) {
    this.say(...words);
    this.#status.classList.add("trial-fault");
  }

  // Empties the result, and returns the signal that will end the next one's widgets.
  clear() {
    this.#showing.abort();
    this.#showing = new AbortController();
    this.result.replaceChildren();
    this.result.inert = false;
    this.#above.hidden = true;
    return this.#showing.signal;
  }

  // Its widgets' Python has gone.
  freeze() {
    if (this.result.inert || !this.result.querySelector("[data-panel], [data-model]")) return;
    this.#showing.abort();
    this.result.inert = true;
    this.say("Stopped. Press Run to make this answer again.");
  }

  showAbove(cells) {
    const code = cells.map(({ source }) => source).join("\n\n");
    this.#above.replaceChildren(element("summary", {}, "The code that ran first"), element("pre", { className: "printed", tabIndex: 0 }, code));
    this.#above.hidden = !cells.length;
  }

  #reset() {
    const edited = this.box.text;
    this.box.text = this.cell.source;
    this.clear();
    const undo = button("Undo", () => ((this.box.text = edited), this.say(), this.buttons.run.focus()), "w-quiet");
    this.say("This is the book’s code again. ", undo);
    guardPress(undo)();
    undo.focus();
  }
}
