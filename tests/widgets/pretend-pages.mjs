// Runs the kit's own storage scripts for tests/widgets/tabs.py, in pretend tabs with pretend storage.
// Each line of input is one request, and each line of output its answer.

import { createInterface } from "node:readline";
import { backupFile } from "../../widgets/witless_widgets/kit/js/backup-file.js";
import { prefix } from "../../widgets/witless_widgets/kit/js/book-keys.js";
import { Journal, pagesLeft } from "../../widgets/witless_widgets/kit/js/journal.js";
import { Kept } from "../../widgets/witless_widgets/kit/js/kept.js";
import { hasUnsavedWork, keep } from "../../widgets/witless_widgets/kit/js/storage.js";

// As in a browser, the stored keys are the object's own.
class Area {
  #room = Number.POSITIVE_INFINITY;
  #changes = {};

  begin(news, room) {
    for (const [key, text] of Object.entries(news)) this.#put(key, text);
    this.#room = room ?? Number.POSITIVE_INFINITY;
    this.#changes = {};
    return this.#changes;
  }

  #put(key, text) {
    if (text === null) delete this[key];
    else this[key] = text;
    this.#changes[key] = text;
  }

  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }

  removeItem(key) {
    this.#put(key, null);
  }

  setItem(key, text) {
    const size = (texts) => Object.entries(texts).reduce((sum, [name, each]) => sum + name.length + each.length, 0);
    const after = size({ ...this, [key]: text });
    if (after > this.#room && after > size(this)) throw new DOMException("Full", "QuotaExceededError");
    this.#put(key, text);
  }
}

const [areas, pages] = [{}, {}];
const commands = {
  load(page, dataset) {
    globalThis.witlessStorage = {};
    const kept = new Kept(dataset, "panel", true);
    Object.assign(page, { state: globalThis.witlessStorage, kept, journal: new Journal("panel", kept, true) });
    prefix();
    if (hasUnsavedWork()) keep({});
    return page.journal.take();
  },
  news: (page) => page.kept.news(),
  write: (page, reply) => page.kept.write(reply),
  journal: (page, entries) => page.journal.write(entries),
  handOver: (page) => page.journal.handOver(),
  pagesLeft,
  hasUnsavedWork,
  backupFile,
};

Object.defineProperty(globalThis, "navigator", { value: {} });
globalThis.dispatchEvent = () => {};
for await (const line of createInterface({ input: process.stdin })) {
  const { browser, tab, book, location, news, room, command, argument } = JSON.parse(line);
  areas[browser] ??= new Area();
  pages[tab] ??= { session: new Area() };
  const [page, changes] = [pages[tab], areas[browser].begin(news, room)];
  Object.assign(globalThis, { localStorage: areas[browser], sessionStorage: page.session, location });
  Object.assign(globalThis, { witless: book, witlessStorage: page.state });
  console.log(JSON.stringify({ result: commands[command](page, argument) ?? null, changes }));
}
