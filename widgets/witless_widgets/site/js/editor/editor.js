// A chapter's editors, which share its kept edits and one Python. Only a press of Run runs any code.

import { onKept } from "../../../kit/js/storage.js";
import { button, CellEditor } from "./cell-editor.js";
import { Edits } from "./edits.js";
import { element } from "../page/elements.js";
import { rulesInForce } from "../text/house-rules.js";
import { Stopped, Trial } from "./trial.js";
import "./editor.css";

const NOT_KEPT = "This browser’s storage is full or switched off, so this edit will be lost when you leave the page.";
// A widget that answers sooner than this gives Stop nothing to do.
const SLOW_MS = 400;

class Editors {
  #places = new Map();
  #editors = new Map();
  #trial;
  // The run under way: its `editor`, the `code` that it was given, and the `number` of the cell it has reached.
  #run;
  // The code of every cell that each cell's last good run used, by their numbers.
  #proven = new Map();
  #slow;

  constructor(page, chapter, loadPlotly) {
    Object.assign(this, { page, chapter, loadPlotly });
    for (const place of document.querySelectorAll("details.code, .shown-code")) {
      const cell = this.#original(Number(place.dataset.cell ?? place.dataset.code));
      if (cell && !cell.locked) this.#places.set(place, cell);
    }
    this.edits = new Edits(chapter.name, [...this.#places.values()]);
    onKept(() => this.#showEdits());
    this.#showEdits();
  }

  #original(number) {
    return this.chapter.cells.find((cell) => cell.number === number);
  }

  // Brings the page up to date with storage, which another tab may have changed.
  #showEdits() {
    const edits = this.edits.read();
    for (const [place, cell] of this.#places) {
      const [edit, editor] = [edits.get(cell.number), this.#editors.get(cell.number)];
      const summary = place.querySelector(":scope > summary");
      if (summary) summary.textContent = edit ? "Show your edited code" : "Show the code";
      place.toggleAttribute("data-edited", Boolean(edit));
      if (!editor && edit && !summary) this.open(place);
      if (editor && editor.box.text !== (edit ?? cell).source) editor.box.text = (edit ?? cell).source;
    }
    this.#enable();
  }

  // Whether Stop has anything to do.
  get #isBusy() {
    return [...this.#editors.values()].some(({ buttons }) => !buttons.stop.disabled);
  }

  #enable() {
    const [edits, waiting] = [this.edits.read(), Boolean(this.#trial?.owed)];
    const allowStop = (allowed) => this.#editors.forEach(({ buttons }) => (buttons.stop.disabled = !allowed));
    if (waiting && !this.#run) this.#slow ??= setTimeout(allowStop, SLOW_MS, true);
    else (this.#slow = clearTimeout(this.#slow)), allowStop(Boolean(this.#run));
    for (const [number, editor] of this.#editors) {
      editor.buttons.reset.disabled = !edits.has(number);
      editor.buttons.save.disabled = !edits.size;
    }
  }

  open(place, focus) {
    const cell = this.#places.get(place);
    if (!cell || this.#editors.has(cell.number)) return;
    const edit = this.edits.read().get(cell.number);
    const editor = new CellEditor(place, cell, (edit ?? cell).source, {
      edit: () => this.#keep(editor),
      run: () => this.#runCell(editor),
      stop: () => this.#stop(),
      reset: () => this.#run?.editor === editor && this.#stop(),
      save: () => this.#save(editor),
    });
    this.#editors.set(cell.number, editor);
    const changed = edit?.original === cell.source ? "" : " The book’s own code has changed since you made it.";
    if (edit) editor.say(`This is your edit. It runs only when you press Run.${changed}`);
    this.#enable();
    if (focus) editor.box.goTo();
  }

  #keep(editor) {
    const { cell, box } = editor;
    if (box.text === (this.edits.read().get(cell.number) ?? cell).source) return;
    if (!this.edits.write(cell, box.text)) editor.complain(NOT_KEPT);
    // Python can start while the reader types.
    if (!this.#trial) this.#python();
  }

  #python() {
    if (this.#trial && this.#trial.rules !== rulesInForce()) this.#stop();
    if (this.#trial && !this.#trial.ended.aborted) return this.#trial;
    this.#trial = new Trial(this.page, this.chapter, this.loadPlotly, () => this.#enable());
    this.#trial.ended.addEventListener("abort", () => this.#editors.forEach((editor) => editor.freeze()));
    return this.#trial;
  }

  #stop() {
    const run = this.#run;
    this.#run = undefined;
    this.#trial?.stop();
    this.#trial = undefined;
    run?.editor.say("Stopped. Your code is as you left it.");
    const stuck = run?.cells.find(({ number }) => number === run.number);
    if (stuck?.edited && stuck.source === this.edits.read().get(stuck.number)?.source) this.#markStopped(stuck, true);
    this.#enable();
  }

  #markStopped({ number, source }, stopped) {
    this.edits.write(this.#original(number), source, stopped);
  }

  // The chapter's cells with the reader's edits in them, as runtime/edits.py has them.
  #cells() {
    const edits = this.edits.read();
    const sourceOf = (number) => (edits.get(number) ?? this.#original(number)).source;
    return this.chapter.cells.map(({ number, prepares, mayRaise }) => {
      const edit = edits.get(number);
      const ran = this.#proven.get(number)?.every((used) => used.source === sourceOf(used.number));
      const outcome = ran ? "ran" : edit?.stopped ? "stopped" : "";
      return { number, source: sourceOf(number), prepares: prepares && !edit, may_raise: mayRaise && !edit, edited: Boolean(edit), outcome };
    });
  }

  async #runCell(editor) {
    const cells = this.#cells();
    const code = JSON.stringify([editor.cell.number, cells.map(({ source }) => source)]);
    if (this.#run?.code === code) return;
    if (this.#isBusy) this.#stop();
    const trial = this.#python();
    const run = (this.#run = { editor, cells, code });
    const signal = editor.clear();
    editor.say(trial.isUp ? "Running…" : "Starting Python…");
    trial.onProgress = ({ type, number, markup }) => {
      if (type === "shown") return (editor.result.innerHTML = markup);
      run.number = number;
      const doing = number === editor.cell.number ? "Running…" : "Running the code that comes before it…";
      editor.say(this.#original(number).slow ? `${doing} The book works this out ahead of time, and here it may take a minute.` : doing);
    };
    try {
      const reply = await trial.send({ type: "run", number: editor.cell.number, cells });
      await trial.show(editor.result, reply.markup, signal);
      this.#report(editor, cells.filter(({ number }) => reply.ran.includes(number)), reply);
    } catch (error) {
      if (!(error instanceof Stopped)) editor.complain(error.message);
    }
    if (this.#run === run) this.#run = undefined;
    this.#enable();
  }

  #report(editor, used, { fault, markup, houseRules }) {
    const above = used.slice(0, -1);
    editor.showAbove(above);
    if (fault) return editor.complain(...this.#placeOf(editor, fault), ` ${fault.cause}`);
    used.forEach((cell, n) => {
      this.#proven.set(cell.number, used.slice(0, n + 1));
      const edit = this.edits.read().get(cell.number);
      if (edit?.stopped && edit.source === cell.source) this.#markStopped(cell, false);
    });
    const notes = [houseRules && ", under your house rules", above.some(({ edited }) => edited) && ", with your edits above"];
    editor.say(`Done${notes.filter(Boolean).join("")}.${markup ? "" : " It shows nothing: end it with a value, or print one."}`);
  }

  #placeOf(editor, { number, line }) {
    const place = [...this.#places].find(([, cell]) => cell.number === number)?.[0];
    if (!place) return ["In the code that ran first:"];
    const goThere = () => {
      place.open = true;
      this.open(place);
      this.#editors.get(number).box.goTo(line);
    };
    return [button(number === editor.cell.number ? `Line ${line}:` : `Line ${line} of the code further up:`, goThere, "w-quiet")];
  }

  async #save(editor) {
    if (this.#isBusy) this.#stop();
    const name = `my-${this.chapter.name.split("/").pop()}`;
    editor.say("Saving…");
    try {
      const text = await this.#python().send({ type: "save", title: this.chapter.title, cells: this.#cells() });
      const href = URL.createObjectURL(new Blob([text], { type: "text/markdown;charset=utf-8" }));
      element("a", { href, download: `${name}.md` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 10_000);
      editor.say(`Saved this page’s edits as ${name}.md. Put it in your own book’s book folder, and add `, element("code", {}, `- file: ${name}`), " to _toc.yml.");
    } catch (error) {
      editor.complain(error instanceof Stopped ? "Not saved." : `Not saved. ${error.message}`);
    }
  }
}

globalThis.witless.makeEditors = (...settings) => new Editors(...settings);
