// The backup file, which kit/keeping/backup.py reads, and the warning that offers it while work is unsaved.

import { pageState } from "./book-keys.js";
import { EARLIER } from "./history.js";
import { hasUnsavedWork, keep, keptKeys, onKept, recall } from "./storage.js";

const UNSAVED =
  "Not saved: this browser’s storage is full or switched off. Closing this tab will lose your latest work.";

export function saveFile({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export function backupFile() {
  const keys = keptKeys().filter((key) => !key.endsWith(EARLIER) && recall(key) !== null);
  const stored = Object.fromEntries(keys.sort().map((key) => [key, recall(key)]));
  return { name: "witless-backup.json", text: JSON.stringify({ format: 1, kind: "witless-backup", stored }, null, 1) };
}

// Keeps a warning on the screen for as long as any work is unsaved, and tries again when room may have come free.
export function warnWhileUnsaved() {
  if (pageState().warns) return;
  pageState().warns = true;
  const make = (name, properties) => Object.assign(document.createElement(name), properties);
  const warning = make("div", { className: "witless w-unsaved", role: "alert" });
  const save = make("button", { type: "button", className: "w-button", textContent: "Save a backup" });
  save.onclick = () => saveFile(backupFile());
  warning.append(make("span", { textContent: UNSAVED }), save);
  const show = () => (hasUnsavedWork() ? warning.isConnected || document.body.append(warning) : warning.remove());
  const retry = () => hasUnsavedWork() && keep({});
  // A failed attempt is a storage event in other tabs, so only the tab in use may answer one.
  addEventListener("storage", () => document.hasFocus() && retry());
  addEventListener("focus", retry);
  onKept(show);
  retry();
}
