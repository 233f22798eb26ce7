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
  if (!copy.active) say({ state: "saving" });
  worker.onstatechange = () => ["activated", "redundant"].includes(worker.state) && ask();
}

export function cacheForOffline(page) {
  if (!navigator.serviceWorker || location.protocol === "file:") return;
  new BroadcastChannel(`witless-site:${page.root}:`).onmessage = ({ data }) => say(data);
  const again = () => document.hidden || check(`${page.root}offline.js`);
  // Another site on this host may have cleared the caches while the reader was there.
  for (const type of ["visibilitychange", "focus", "online", "pageshow"]) addEventListener(type, again);
  check(`${page.root}offline.js`);
}
