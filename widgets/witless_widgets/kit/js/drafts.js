// What has been typed into a panel's forms and not yet sent. It outlasts a reload, and other actions.

import { tabText } from "./storage.js";

const UNSENT = "form[data-do] :is(input, select, textarea)[name]:not([data-do], [data-set], [type=file])";

export class Drafts {
  #root;
  #place;
  #typed;
  #filled = new WeakSet();

  constructor(root, name, lasts, signal) {
    this.#root = root;
    this.#place = tabText(`${name}:drafts`, lasts);
    this.#typed = JSON.parse(this.#place.read() ?? "{}");
    const note = ({ target }) => {
      if (!target.matches(UNSENT)) return;
      if (target.nodeName === "TEXTAREA" && !this.protects(target)) this.#typed[`${this.#id(target)} before`] = target.defaultValue;
      this.#typed[this.#id(target)] = target[this.#property(target)];
      if (target.type !== "checkbox" && target.value === target.defaultValue) delete this.#typed[this.#id(target)];
      this.#place.write(JSON.stringify(this.#typed));
    };
    root.addEventListener("input", note, { signal });
  }

  #id({ form, name }) {
    return `${form.dataset.do} ${form.dataset.key ?? ""} ${name}`;
  }

  #property(field) {
    return field.type === "checkbox" ? "checked" : "value";
  }

  // What a box of several lines held when its draft was begun.
  begunOn(field) {
    return this.protects(field) ? this.#typed[`${this.#id(field)} before`] : undefined;
  }

  // Whether new markup must leave this field alone: a box of several lines may hold a lot of work.
  protects(field) {
    return field.nodeName === "TEXTAREA" && field.matches(UNSENT) && this.#id(field) in this.#typed;
  }

  // Returns the function to call once Python has accepted the form.
  sending(form) {
    const sent = [...form.querySelectorAll(UNSENT)].map((field) => [this.#id(field), this.#typed[this.#id(field)]]);
    return () => {
      for (const [id, value] of sent) if (this.#typed[id] === value) delete this.#typed[id];
      this.#place.write(JSON.stringify(this.#typed));
    };
  }

  // Puts each draft into its field when that first appears, and unfolds it.
  fill() {
    for (const field of this.#root.querySelectorAll(UNSENT)) {
      const [value, property] = [this.#typed[this.#id(field)], this.#property(field)];
      const offered = !field.options || [...field.options].some((option) => option.value === value);
      if (!this.#filled.has(field) && value !== undefined && offered && field[property] !== value) {
        field[property] = value;
        for (let fold = field; (fold = fold.parentElement.closest("details")); ) fold.open = true;
      }
      this.#filled.add(field);
    }
  }
}
