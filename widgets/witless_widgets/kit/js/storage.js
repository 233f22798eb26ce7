// What the browser keeps for the reader. Books that share a host keep apart by their path.

const prefix = () => `witless:${globalThis.witless?.root ?? ""}:`;

export function recall(key) {
  try {
    return localStorage.getItem(prefix() + key);
  } catch {
    return null;
  }
}

// Tells this page's widgets even when the browser refuses, and returns whether it was kept.
export function keep(key, text, author) {
  dispatchEvent(new CustomEvent("witless-kept", { detail: { key, text, author } }));
  try {
    if (text === null) localStorage.removeItem(prefix() + key);
    else localStorage.setItem(prefix() + key, text);
    return true;
  } catch {
    return false;
  }
}

// Calls `listener(key, text, author)` for a change made on this page or in another tab.
export function onKept(listener, signal) {
  addEventListener("witless-kept", ({ detail }) => listener(detail.key, detail.text, detail.author), { signal });
  addEventListener(
    "storage",
    ({ key, newValue }) => key?.startsWith(prefix()) && listener(key.slice(prefix().length), newValue),
    { signal },
  );
}
