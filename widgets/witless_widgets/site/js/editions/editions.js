// The script of a book that has editions or playtests, and of any page that lists rules by their references.

import { collectPlaytest } from "./notes.js";
import { tellOfEditions } from "./notice.js";
import { showPlaytest } from "./sending.js";

const page = JSON.parse(document.getElementById("witless-page").textContent);
page.root = new URL(page.base, location.href).href;

// A reference is a plain link to its own row, so it still works where the clipboard does not.
document.addEventListener("click", async ({ target }) => {
  const reference = target.closest("a.r-reference");
  if (!reference) return;
  const news = document.getElementById("book-news");
  try {
    await navigator.clipboard.writeText(reference.href);
    news.textContent = "Link copied";
  } catch {
    news.textContent = "Copy the address";
  }
  setTimeout(() => news.replaceChildren(), 3000);
});

// A hidden frame is only replaying a reader's edits, and nobody sees it.
if (page.edition && !window.frameElement?.hidden) tellOfEditions(page);
if (page.playtest) {
  const sending = document.getElementById("playtest-contents");
  if (sending) showPlaytest(page, sending);
  else if (page.chapter) collectPlaytest(page);
}
