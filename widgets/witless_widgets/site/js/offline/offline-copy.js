// Starts the service worker that copies the book, and tells the reader how far that has got.

const NEWS_MS = 8000;
const WORDS = {
  saving: "Saving a copy for offline use…",
  ready: "Ready to use offline",
  failed: "No offline copy yet. The next page tries again.",
};

function say(state) {
  const line = document.getElementById("book-offline");
  line.dataset.state = state;
  line.textContent = WORDS[state];
}

// The contents are out of sight on a phone, so the bar says it too, for a while.
function announce() {
  const bar = document.getElementById("book-news");
  bar.textContent = "Ready offline";
  setTimeout(() => (bar.textContent = ""), NEWS_MS);
}

export async function cacheForOffline(page) {
  const workers = navigator.serviceWorker;
  const copy = await workers?.register(`${page.root}offline.js`, { updateViaCache: "none" }).catch(() => {});
  if (!copy) return;
  // A worker becomes active only once every file has arrived.
  if (copy.active) return say("ready");
  const worker = copy.installing ?? copy.waiting;
  say(worker ? "saving" : "failed");
  worker?.addEventListener("statechange", () => {
    if (worker.state === "activated") say("ready"), announce();
    else if (worker.state === "redundant" && !copy.active) say("failed");
  });
}
