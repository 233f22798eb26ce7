// A panel's share of the browser's storage. It tracks what Python has been told, so that a page which
// has fallen behind never writes over something newer.

import { keep, keptKeys, recall, tabText } from "./storage.js";

const EARLIER = ".earlier";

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
    const keys = ["rules", ...others.filter((key) => key !== "*"), storage ?? (tab && "tab")].filter(Boolean);
    this.#keys = [...keys, ...keys.map((key) => key + EARLIER)];
    for (const key of tab ? ["tab", `tab${EARLIER}`] : []) this.#tab.set(key, tabText(`${name}:${key}`, lasts));
  }

  #read(key) {
    return this.#tab.has(key) ? this.#tab.get(key).read() : recall(key);
  }

  #behind(key) {
    return this.#read(key) !== (this.#told.has(key) ? this.#told.get(key) : null);
  }

  #watched() {
    return [...new Set([...this.#keys, ...(this.#everything ? [...keptKeys(), ...this.#told.keys()] : [])])];
  }

  // The events that bring Python up to date.
  news() {
    return this.#watched()
      .filter((key) => this.#behind(key))
      .map((key) => {
        const text = this.#read(key);
        this.#told.set(key, text);
        return key === "rules" ? { type: "rules", text } : { type: "stored", key, text };
      });
  }

  // Returns "kept", "refused" by the browser, or "stale" when another tab has written meanwhile.
  write(texts) {
    const watched = Object.keys(texts).filter((key) => this.#everything || this.#keys.includes(key));
    if (watched.some((key) => this.#behind(key) && this.#read(key) !== texts[key])) {
      for (const key of watched) this.#told.set(key, undefined);
      return "stale";
    }
    for (const key of watched) this.#told.set(key, texts[key]);
    const lasting = Object.entries(texts).filter(([key]) => !this.#tab.has(key));
    for (const [key, place] of this.#tab) if (key in texts) place.write(texts[key]);
    return !lasting.length || keep(Object.fromEntries(lasting)) ? "kept" : "refused";
  }
}

// Whether an event changes what a panel holds, beyond its rules and its list of earlier versions.
export const changesContents = ({ type, key }) => type === "stored" && !key.endsWith(EARLIER);
