// What the browser keeps for the reader. Books that share a host keep apart by their path.

const prefix = () => `witless:${globalThis.witless?.root ?? ""}:`;
// What the browser refused to keep, which this page's widgets still share.
const refused = (globalThis.witlessRefused ??= new Map());
let askedToPersist = false;

export function recall(key) {
  if (refused.has(key)) return refused.get(key);
  try {
    return localStorage.getItem(prefix() + key);
  } catch {
    return null;
  }
}

export function keptKeys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
    return [...ours.map((key) => key.slice(prefix().length)), ...refused.keys()];
  } catch {
    return [...refused.keys()];
  }
}

// Writes `{key: text}` in order, stopping at the first that the browser refuses. Returns whether it kept all.
export function keep(texts) {
  let kept = true;
  for (const [key, text] of Object.entries(texts)) {
    refused.set(key, text);
    if (!kept) continue;
    try {
      if (text === null) localStorage.removeItem(prefix() + key);
      else localStorage.setItem(prefix() + key, text);
      refused.delete(key);
    } catch {
      kept = false;
    }
  }
  // Without this, a browser that is short of room may clear the site's storage.
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
  queueMicrotask(() => dispatchEvent(new Event("witless-kept")));
  return kept;
}

// Calls `listener` whenever storage may have changed: on this page, in another tab, or while this page
// lay in the browser's Back cache, where it hears of nothing.
export function onKept(listener, signal) {
  addEventListener("storage", ({ key }) => refused.delete(key?.slice(prefix().length)), { signal });
  for (const type of ["witless-kept", "storage", "pageshow", "focus"]) addEventListener(type, listener, { signal });
  document.addEventListener("visibilitychange", listener, { signal });
}

// A key's earlier versions, latest first, as kit/storage.py's `Version` has them.
export function versionsOf(key) {
  try {
    return [...JSON.parse(recall(`${key}.earlier`) ?? "[]")];
  } catch {
    return [];
  }
}

const noLongerOffered = (key) => versionsOf(key).map((version) => ({ ...version, offered: false }));

export const stopOffering = (key) => keep({ [`${key}.earlier`]: JSON.stringify(noLongerOffered(key)) });

// Replaces a key's text where there is no Python to do it, and keeps the old text for Undo.
export function replaceKept(key, text, said, by) {
  const older = noLongerOffered(key);
  const number = Math.max(Date.now(), ...older.map((version) => version.number + 1));
  const versions = [{ number, said, by, text: recall(key), offered: true }, ...older];
  return keep({ [`${key}.earlier`]: JSON.stringify(versions), [key]: text });
}

// One text that this tab keeps for a panel, through reloads and Back.
export function tabText(name, lasts) {
  const key = `${prefix()}${location.pathname}:${name}`;
  let text = null;
  const attempt = (work) => {
    try {
      if (lasts) work();
    } catch {
      // It then lasts as long as the page does.
    }
  };
  attempt(() => (text = sessionStorage.getItem(key)));
  return {
    read: () => text,
    write(fresh) {
      text = fresh;
      // The old text goes first, so that it cannot come back in place of a new one that does not fit.
      attempt(() => (sessionStorage.removeItem(key), text !== null && sessionStorage.setItem(key, text)));
    },
  };
}
