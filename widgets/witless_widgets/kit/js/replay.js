// Only the panel that an edit was made in knows what it means. So when another page was left with edits
// unanswered, it is opened in a hidden frame until its panels have replayed their journals.

import { pageState } from "./book-keys.js";
import { giveUpOn, here, pagesLeft } from "./journal.js";

const FRAME_NAME = "witless-replay";
const PATIENCE_MS = 60_000;
const LOOK_EVERY_MS = 50;

async function replayPage(address) {
  const frame = Object.assign(document.createElement("iframe"), { name: FRAME_NAME, hidden: true, src: address });
  let loaded = false;
  frame.onload = () => {
    loaded = true;
  };
  const isWorking = () => {
    // A host may forbid frames, or no longer have that page.
    const page = frame.contentDocument;
    if (loaded && !page?.querySelector("[data-widget], .jp-Cell")) return false;
    if (page?.querySelector("[data-replaying]")) return true;
    return pagesLeft().includes(address) && !page?.querySelector("html[data-witless]:not([data-witless=starting])");
  };
  document.body.append(frame);
  for (const end = performance.now() + PATIENCE_MS; isWorking() && performance.now() < end; ) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
  }
  frame.remove();
  giveUpOn(address);
  dispatchEvent(new Event("witless-kept"));
}

// Returns a promise while other pages' edits are being replayed, and otherwise nothing.
export function replayOtherPages() {
  const state = pageState();
  const others = window.name === FRAME_NAME ? [] : pagesLeft().filter((address) => address !== here());
  if (others.length) {
    state.replaying ??= Promise.all(others.map(replayPage)).then(() => {
      state.replaying = undefined;
    });
  }
  return state.replaying;
}

// A page that returns from the Back cache may be shown before the page that was left has handed its journal over.
export function watchForJournals() {
  replayOtherPages();
  addEventListener("pageshow", replayOtherPages);
  addEventListener("storage", () => document.hasFocus() && replayOtherPages());
}
