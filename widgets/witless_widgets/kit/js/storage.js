// What the browser keeps for the reader. A text that localStorage has no room for is "unsaved": this tab
// goes on using it, holds it in sessionStorage through reloads, and tries again to store it.

import { checksum, pageState, prefix } from "./book-keys.js";
import { EARLIER, History } from "./history.js";
import { keysIn, readFrom, writeTo } from "./quota.js";

const REPLACED = "Stored this tab's work in place of another tab's.";

const stored = (key) => readFrom("localStorage", prefix() + key);
const isWork = (key) => !key.endsWith(EARLIER);
const only = (texts, wanted) => Object.fromEntries(Object.entries(texts).filter(([key]) => wanted(key)));

// By key: the `text`, and the checksum of the stored text that it was meant to go `over`.
function unsaved() {
  const [state, json] = [pageState(), readFrom("sessionStorage", `${prefix()}unsaved`)];
  if (state.unsavedJson !== json) Object.assign(state, { unsavedJson: json, unsaved: JSON.parse(json ?? "{}") });
  return state.unsaved;
}

function setUnsaved(texts) {
  const [key, json] = [`${prefix()}unsaved`, Object.keys(texts).length ? JSON.stringify(texts) : null];
  if (json !== pageState().unsavedJson) writeTo("sessionStorage", { [key]: json });
  Object.assign(pageState(), { unsavedJson: readFrom("sessionStorage", key), unsaved: texts });
}

export const hasUnsavedWork = () => Object.keys(unsaved()).some(isWork);

export const recall = (key) => (Object.hasOwn(unsaved(), key) ? unsaved()[key].text : stored(key));

export const keptKeys = () => [...new Set([...keysIn("localStorage", prefix()), ...Object.keys(unsaved())])];

// Writes `{key: text}` together with any unsaved work. Returns whether all of the work is now stored.
export function keep(texts) {
  const waiting = { ...unsaved() };
  const retried = Object.keys(waiting).filter(isWork);
  const wanted = { ...Object.fromEntries(retried.map((key) => [key, waiting[key].text])), ...texts };
  // What another tab has stored since is kept for Undo.
  const overtaken = retried.filter((key) => checksum(stored(key) ?? "") !== waiting[key].over);
  const history = new History((key) => (key in texts ? texts[key] : recall(key)), overtaken);
  for (const key of overtaken) history.remember({ before: { [key]: stored(key) }, said: REPLACED, by: "storage" });
  Object.assign(wanted, history.writes);

  const write = (some) => writeTo("localStorage", Object.fromEntries(Object.keys(some).map((key) => [prefix() + key, some[key]])));
  // Deleting something must free room, so the work is stored even if its Undo step cannot be.
  const tries = Object.keys(wanted).every(isWork) ? [wanted] : [wanted, only(wanted, isWork)];
  const written = tries.find(write) ?? {};
  for (const [key, text] of Object.entries(wanted)) {
    if (key in written) delete waiting[key];
    else waiting[key] = { text, over: checksum(stored(key) ?? "") };
  }
  setUnsaved(waiting);
  // Without this, a browser that is short of room may clear the site's storage.
  if (!pageState().askedToPersist) navigator.storage?.persist?.().catch(() => {});
  pageState().askedToPersist = true;
  queueMicrotask(() => dispatchEvent(new Event("witless-kept")));
  return !hasUnsavedWork();
}

// Calls `listener` whenever storage may have changed: on this page, in another tab, or while this page
// lay in the browser's Back cache, where it hears of nothing.
export function onKept(listener, signal) {
  for (const type of ["witless-kept", "storage", "pageshow", "focus"]) addEventListener(type, listener, { signal });
  document.addEventListener("visibilitychange", listener, { signal });
}

// One text that this tab keeps for this page, through reloads and Back. Unless it `lasts`, or when it does
// not fit, it is kept only as long as the page is.
export function tabText(name, lasts) {
  const key = `${prefix()}${location.pathname}:${name}`;
  let text = lasts ? readFrom("sessionStorage", key) : null;
  return {
    read: () => text,
    write(fresh) {
      text = fresh;
      // The old text must not come back in place of a new one that does not fit.
      if (lasts && !writeTo("sessionStorage", { [key]: text })) writeTo("sessionStorage", { [key]: null });
    },
  };
}
