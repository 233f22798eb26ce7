// A reader's edits to one chapter, as the browser keeps them. Each edit holds the code that it replaced, so
// that it finds its cell again after the book has changed.

import { keep, recall } from "../../../kit/js/storage.js";
import { EDITS } from "./editing.js";

const FORMAT = 1;

export class Edits {
  #key;
  #cells;

  // `cells` are those that can be edited.
  constructor(chapter, cells) {
    this.#key = EDITS + chapter;
    this.#cells = cells;
  }

  #stored() {
    try {
      return JSON.parse(recall(this.#key)).edits.filter((edit) => typeof edit.source === "string");
    } catch {
      return [];
    }
  }

  // Each edit by its cell's number: the nearest cell with the same code, or else the nearest that is free.
  #placed(stored) {
    const placed = new Map();
    for (const exact of [true, false]) {
      for (const edit of stored.filter((each) => ![...placed.values()].includes(each))) {
        const free = this.#cells.filter(({ number, source }) => !placed.has(number) && (!exact || source === edit.original));
        const [nearest] = free.sort((a, b) => Math.abs(a.number - edit.number) - Math.abs(b.number - edit.number));
        if (nearest) placed.set(nearest.number, edit);
      }
    }
    return placed;
  }

  read() {
    return this.#placed(this.#stored());
  }

  // Changes one cell's edit, and no other tab's work on the rest. Returns whether the browser kept it.
  write(cell, source, stopped = false) {
    const stored = this.#stored();
    const old = this.#placed(stored).get(cell.number);
    const edits = stored.filter((edit) => edit !== old);
    if (source !== cell.source) edits.push({ number: cell.number, original: cell.source, source, stopped });
    return keep({ [this.#key]: edits.length ? JSON.stringify({ format: FORMAT, edits }) : null });
  }
}
