// Starts the service worker that copies the book, and tells the reader how far that has got.

const NEWS_MS = 8000;
const WORDS = {
  saving: "Saving a copy for offline use…",
  ready: "Ready to use offline",
  failed: "No offline copy yet",
};

function say({ state, cause }) {
  const line = document.getElementById("book-offline");
  if (state === "ready" && line.dataset.state === "saving") announce();
  line.dataset.state = state;
  line.textContent = WORDS[state] + (cause ? `: ${cause}.` : "");
}

// The contents are out of sight on a phone, so the bar says it too, for a while.
function announce() {
  const bar = document.getElementById("book-news");
  bar.textContent = "Ready offline";
  setTimeout(() => (bar.textContent = ""), NEWS_MS);
}

// Only the worker, having counted what its cache holds, says that the copy is ready.
async function check(script) {
  const copy = await navigator.serviceWorker.register(script, { updateViaCache: "none" }).catch(async (error) => {
    // A browser that refuses service workers has no fault to report.
    if (error.name !== "SecurityError" || /MIME/.test(error.message)) say({ state: "failed", cause: await globalThis.witlessCause(script) });
  });
  if (!copy) return;
  if (copy.active) await copy.update().catch(() => {});
  const ask = () => copy.active?.postMessage("refill");
  const worker = copy.installing ?? copy.waiting;
  if (!worker) return ask();
  // The worker's own news, even of a failure, may have come first.
  if (!copy.active && !document.getElementById("book-offline").dataset.state) say({ state: "saving" });
  worker.onstatechange = () => ["activated", "redundant"].includes(worker.state) && ask();
}

// A message to a page in the Back cache drops it from there, so a page stops listening when it is left.
function listen(page) {
  const news = new BroadcastChannel(`witless-site:${page.root}:`);
  news.onmessage = ({ data }) => say(data);
  addEventListener("pagehide", () => news.close(), { once: true });
}

export function cacheForOffline(page) {
  if (!navigator.serviceWorker || location.protocol === "file:") return;
  listen(page);
  addEventListener("pageshow", ({ persisted }) => persisted && listen(page));
  const again = () => document.hidden || check(`${page.root}offline.js`);
  // Another site on this host may have cleared the caches while the reader was there.
  for (const type of ["visibilitychange", "focus", "online", "pageshow"]) addEventListener(type, again);
  check(`${page.root}offline.js`);
}
