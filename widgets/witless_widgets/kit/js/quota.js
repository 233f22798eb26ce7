// Writing to a storage area that may be full. Old Undo history, of any book on this host, gives way to new work.

import { EARLIER, History } from "./history.js";

// Whatever shrinks goes first, to make room for whatever grows.
function writeAll(area, texts) {
  const growth = ([key, text]) => (text?.length ?? 0) - (area.getItem(key)?.length ?? 0);
  try {
    for (const [key, text] of Object.entries(texts).sort((a, b) => growth(a) - growth(b))) {
      if (text === null) area.removeItem(key);
      else area.setItem(key, text);
    }
    return true;
  } catch {
    return false;
  }
}

function writeMakingRoom(area, texts) {
  const present = (keys) => Object.fromEntries(keys.map((key) => [key, area.getItem(key)]));
  const before = present(Object.keys(texts));
  if (writeAll(area, texts)) return true;
  const isHistory = (key) => key.startsWith("witless:") && key.endsWith(EARLIER);
  const lists = [...new Set([...Object.keys(area), ...Object.keys(texts)])].filter(isHistory);
  const original = { ...present(lists), ...before };
  const wanted = { ...original, ...texts };
  const keys = lists.map((key) => key.slice(0, -EARLIER.length));
  const history = new History((key) => wanted[key], keys);
  // A step that is being recorded now is as new as the work.
  const old = history.steps().slice(Object.keys(texts).some(isHistory) ? 1 : 0);
  for (let count = 1; old.length; count *= 2) {
    history.forget(old.splice(-count));
    if (writeAll(area, { ...texts, ...history.writes })) return true;
  }
  writeAll(area, original);
  return false;
}

// Writes all of `{key: text}` to "localStorage" or "sessionStorage", or changes nothing. Returns which.
export function writeTo(areaName, texts) {
  try {
    return writeMakingRoom(globalThis[areaName], texts);
  } catch {
    // A browser may refuse the whole area.
    return false;
  }
}

export function readFrom(areaName, key) {
  try {
    return globalThis[areaName].getItem(key);
  } catch {
    return null;
  }
}

// The keys that begin with `prefix`, without it.
export function keysIn(areaName, prefix) {
  try {
    const keys = Object.keys(globalThis[areaName]).filter((key) => key.startsWith(prefix));
    return keys.map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}
