// Undo. Beside each stored key lies `KEY.earlier`: its earlier versions, latest first, each a record of
// `number`, `said`, `by`, `text` and `offered`. Versions that were replaced together share a number, and
// make one step. Only this file reads or writes them; Python is told the steps, without their texts.

export const EARLIER = ".earlier";
const UNDONE = "Undone: ";
// For each key. A browser gives a site about five million characters in all.
const MOST_VERSIONS = 20;
const MOST_CHARACTERS = 600_000;

function parse(json) {
  const isVersion = (each) => Number.isInteger(each?.number) && (each.text === null || typeof each.text === "string");
  try {
    return JSON.parse(json ?? "[]").filter(isVersion);
  } catch {
    return [];
  }
}

// The history of `keys`, whose texts `read` gives. Changes collect in `writes`, for the caller to store.
export class History {
  writes = {};
  #read;
  #keys;
  #lists = new Map();

  constructor(read, keys) {
    this.#read = read;
    this.#keys = keys;
  }

  #versions(key) {
    if (!this.#lists.has(key)) this.#lists.set(key, parse(this.#read(key + EARLIER)));
    return this.#lists.get(key);
  }

  #replace(key, versions) {
    this.#lists.set(key, versions);
    this.writes[key + EARLIER] = versions.length ? JSON.stringify(versions) : null;
  }

  // Every step, latest first, with the `keys` that it replaced.
  steps() {
    const steps = new Map();
    for (const key of this.#keys) {
      for (const { number, said, by, offered } of this.#versions(key)) {
        const step = steps.get(number) ?? { number, said: String(said), by: String(by), offered: true, keys: [] };
        steps.set(number, { ...step, offered: step.offered && offered !== false, keys: [...step.keys, key] });
      }
    }
    return [...steps.values()].sort((a, b) => b.number - a.number);
  }

  // Adds a step. `before` holds the texts that are about to be replaced.
  remember({ before, said, by }) {
    const number = Math.max(Date.now(), ...this.steps().map((step) => step.number + 1));
    for (const [key, text] of Object.entries(before)) {
      const older = this.#versions(key).map((version) => ({ ...version, offered: false }));
      const versions = [{ number, said, by, text, offered: true }, ...older].slice(0, MOST_VERSIONS);
      const size = () => versions.reduce((sum, version) => sum + (version.text?.length ?? 0), 0);
      while (versions.length > 1 && size() > MOST_CHARACTERS) versions.pop();
      this.#replace(key, versions);
    }
  }

  // The Undo button is offered only until the key next changes. Its versions stay on the list.
  stopOffering(key) {
    // This runs at every tap, and a long history is slow to parse.
    if (!/"offered": ?true/.test(this.#read(key + EARLIER) ?? "")) return;
    const withdrawn = this.#versions(key).map((version) => ({ ...version, offered: false }));
    this.#replace(key, withdrawn);
  }

  forget(steps) {
    const numbers = new Set(steps.map((step) => step.number));
    for (const key of new Set(steps.flatMap((step) => step.keys))) {
      const left = this.#versions(key).filter((version) => !numbers.has(version.number));
      this.#replace(key, left);
    }
  }

  // Swaps a step's texts with the present ones, so that undoing can be undone too.
  undo(number, by) {
    const step = this.steps().find((each) => each.number === number);
    if (!step) return;
    const before = Object.fromEntries(step.keys.map((key) => [key, this.#read(key)]));
    for (const key of step.keys) this.writes[key] = this.#versions(key).find((each) => each.number === number).text;
    this.forget([step]);
    const said = step.said.startsWith(UNDONE) ? step.said.slice(UNDONE.length) : UNDONE + step.said;
    this.remember({ before, said, by });
  }
}
