// A panel's share of the browser's storage. It tracks what Python has been told, so that a page which
// has fallen behind never writes over something newer.

import { checksum } from "./book-keys.js";
import { EARLIER, History } from "./history.js";
import { keep, keptKeys, recall, tabText } from "./storage.js";

export class Kept {
  #told = new Map();
  #tab = new Map();
  #keys;
  #everything;

  // `name` tells this panel from the others on its page. Unless its place `lasts`, a reload forgets it.
  constructor({ storage, tab, shared }, name, lasts) {
    const others = JSON.parse(shared ?? "[]");
    this.#everything = others.includes("*");
    // The rules come first, because the rest may need them.
    this.#keys = ["rules", ...others.filter((key) => key !== "*"), storage ?? (tab && "tab")].filter(Boolean);
    for (const key of tab ? ["tab", `tab${EARLIER}`] : []) this.#tab.set(key, tabText(`${name}:${key}`, lasts));
  }

  #read = (key) => (this.#tab.has(key) ? this.#tab.get(key).read() : recall(key));

  #behind = (key) => this.#read(key) !== (this.#told.has(key) ? this.#told.get(key) : null);

  #watched() {
    const others = this.#everything ? [...keptKeys(), ...this.#told.keys()] : [];
    return [...new Set([...this.#keys, ...others.map((key) => (key.endsWith(EARLIER) ? key.slice(0, -EARLIER.length) : key))])];
  }

  // A hash of the stored work that the panel shows, as Python last heard it, or else as it is stored.
  checksum() {
    const work = this.#keys.filter((key) => key !== "rules" && key !== "tab");
    return work.map((key) => checksum((this.#told.has(key) ? this.#told.get(key) : this.#read(key)) ?? "")).join();
  }

  // The events that bring Python up to date.
  news() {
    const watched = this.#watched();
    const [texts, lists] = [watched, watched.map((key) => key + EARLIER)].map((keys) => keys.filter(this.#behind));
    for (const key of [...watched, ...lists]) this.#told.set(key, this.#read(key));
    const events = texts.map((key) => ({ type: key === "rules" ? key : "stored", key, text: this.#told.get(key) }));
    return lists.length ? [...events, { type: "history", steps: new History(this.#read, watched).steps() }] : events;
  }

  // Carries out a reply of Python's. Returns false, having written nothing, if another tab wrote meanwhile.
  write({ store, steps = [], edited = [], undo }) {
    const watched = Object.keys(store).filter((key) => this.#everything || this.#keys.includes(key));
    const stale = watched.some((key) => this.#behind(key) && this.#read(key) !== store[key]);
    for (const key of watched) this.#told.set(key, stale ? undefined : store[key]);
    if (stale) return false;
    const history = new History(this.#read, this.#watched());
    for (const key of edited) history.stopOffering(key);
    for (const step of steps) history.remember(step);
    if (undo) history.undo(undo.number, undo.by);
    const texts = Object.entries({ ...store, ...history.writes });
    for (const [key, text] of texts) this.#tab.get(key)?.write(text);
    const lasting = texts.filter(([key]) => !this.#tab.has(key));
    if (lasting.length) keep(Object.fromEntries(lasting));
    return true;
  }
}

// Whether an event changes what a panel holds, beyond its rules and its history.
export const changesContents = ({ type }) => type === "stored";
