// A journal of what the reader has done in a panel and Python has not yet answered, typing included. It lies
// in sessionStorage, so that a reload replays it. When the page is left, the journal of a panel that holds
// lasting work moves to localStorage, where the next page of the book finds it: see replay.js.

import { prefix } from "./book-keys.js";
import { keysIn, readFrom, writeTo } from "./quota.js";
import { tabText } from "./storage.js";

const journals = () => `witless-journal:${prefix()}`;

// This page, with a friend's link if one is open, since the same edit means something else under a link.
export const here = () => location.pathname + (location.hash.startsWith("#w-") ? location.hash : "");

function leftBehind() {
  return keysIn("localStorage", journals()).flatMap((name) => {
    const journal = JSON.parse(readFrom("localStorage", journals() + name));
    return journal ? [{ key: journals() + name, ...journal }] : [];
  });
}

// The addresses of the pages that were left with edits unanswered.
export const pagesLeft = () => [...new Set(leftBehind().flatMap(({ address, tried }) => (tried ? [] : [address])))];

// Leaves a page's journals until the reader opens that page again.
export function giveUpOn(address) {
  for (const { key, ...journal } of leftBehind().filter((each) => each.address === address)) {
    writeTo("localStorage", { [key]: JSON.stringify({ ...journal, tried: true }) });
  }
}

export class Journal {
  #tab;
  #key;
  #kept;

  // `kept` is the panel's storage. Unless the journal `lasts`, it ends with the page.
  constructor(name, kept, lasts) {
    this.#tab = tabText(`${name}:journal`, lasts);
    this.#key = lasts && `${journals()}${location.pathname}:${name}`;
    this.#kept = kept;
  }

  // Records the entries that are unanswered now, each an `event` and, for a press, the call that was `pressed`.
  write(entries) {
    if (!entries.length && this.#tab.read() === null) return;
    const journal = entries.length && { address: here(), madeOn: this.#kept.checksum(), entries };
    this.#tab.write(journal ? JSON.stringify(journal) : null);
  }

  // Returns the `entries` to replay. They are `overtaken`, and there are none, if the work has changed since.
  take() {
    const left = this.#key && readFrom("localStorage", this.#key);
    if (left && JSON.parse(left).address === here()) {
      this.#tab.write(left);
      writeTo("localStorage", { [this.#key]: null });
    }
    const journal = JSON.parse(this.#tab.read());
    if (!journal) return { entries: [], overtaken: false };
    const overtaken = journal.address !== here() || journal.madeOn !== this.#kept.checksum();
    if (overtaken) this.#tab.write(null);
    return { entries: overtaken ? [] : journal.entries, overtaken };
  }

  // Moves the journal to where any page of the book finds it, and returns whether there was one to move.
  handOver() {
    const moved = Boolean(this.#key && this.#tab.read()) && writeTo("localStorage", { [this.#key]: this.#tab.read() });
    if (moved) this.#tab.write(null);
    return moved;
  }
}
