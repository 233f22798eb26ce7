// The prefix of this book's keys in the browser's storage. Work that was stored under an earlier prefix,
// the book's path or an id made from its folder, is migrated the first time that a page asks.

import { EARLIER, History } from "./history.js";
import { keysIn } from "./quota.js";

// kit/book.py gives this kind of id to a book that declares none.
const FROM_A_FOLDER = "folder-";
const MIGRATED = "Took over the work that was kept under this book's earlier address.";

// Each widget may have its own copy of these modules, so what a page knows lives in one global.
export function pageState() {
  globalThis.witlessStorage ??= {};
  return globalThis.witlessStorage;
}

// A short hash (FNV-1a) that tells whether a text has changed.
export function checksum(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}-${hash >>> 0}`;
}

// Gives `text` to `key`. A different text that is already there is kept for Undo.
function takeOver(area, prefix, key, text) {
  const read = (each) => area.getItem(prefix + each);
  if (read(key) === text || (read(key) !== null && key.endsWith(EARLIER))) return;
  const history = new History(read, [key]);
  if (read(key) !== null) history.remember({ before: { [key]: read(key) }, said: MIGRATED, by: "migration" });
  for (const [each, value] of Object.entries({ ...history.writes, [key]: text })) area.setItem(prefix + each, value);
}

function move(area, from, to, key) {
  const text = area.getItem(from + key);
  // The old key goes first, so that a full storage has room for the new one.
  area.removeItem(from + key);
  try {
    takeOver(area, to, key, text);
  } catch {
    area.setItem(from + key, text);
  }
}

// Nobody can tell whose work lies at an address that served many books. Each takes a copy, once.
function copyOnce(from, to) {
  const record = `witless-copied:${to}`;
  const copied = JSON.parse(localStorage.getItem(record) ?? "{}");
  for (const key of keysIn("localStorage", from)) {
    const text = localStorage.getItem(from + key);
    if (copied[key] === checksum(text)) continue;
    try {
      takeOver(localStorage, to, key, text);
    } catch {
      move(localStorage, from, to, key);
    }
    copied[key] = checksum(text);
    localStorage.setItem(record, JSON.stringify(copied));
  }
}

function moveAll(areaName, from, to) {
  for (const key of keysIn(areaName, from)) move(globalThis[areaName], from, to, key);
}

function migrate(book, root, prefix) {
  const byPath = `witless:${root}:`;
  // Voilà has no root, and `witless read` serves whichever book it is given at the top of a port.
  const servesManyBooks = root === "" || (root === "/" && location.port !== "");
  if (servesManyBooks) copyOnce(byPath, prefix);
  else moveAll("localStorage", byPath, prefix);
  moveAll("sessionStorage", byPath, prefix);
  if (location.port !== "" || root === "") return;
  // A published book without an id of its own gets a new one when it is built in another folder.
  const lastHere = localStorage.getItem(`witless-book-at:${root}`);
  if (lastHere === book) return;
  if (lastHere?.startsWith(FROM_A_FOLDER)) moveAll("localStorage", `witless:${lastHere}:`, prefix);
  localStorage.setItem(`witless-book-at:${root}`, book);
}

export function prefix() {
  const { book, root = "" } = globalThis.witless ?? {};
  // A notebook outside any book has no id.
  const ours = `witless:${book ?? root}:`;
  if (book && pageState().migrated !== book) {
    pageState().migrated = book;
    try {
      migrate(book, root, ours);
    } catch {
      // Storage is switched off or full. What has not moved stays where it is, for the next page to try.
    }
  }
  return ours;
}
