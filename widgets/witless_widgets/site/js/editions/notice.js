// Tells a returning reader, once, of a new edition, and highlights the passages that its rules have changed.

import { withLinks } from "../../../kit/js/marks.js";
import { steadily } from "../../../kit/js/presses.js";
import { readFrom, writeTo } from "../../../kit/js/quota.js";
import { button, element } from "./controls.js";

// The number of the latest edition that the reader has `seen`, and of the one to highlight changes `since`.
// It is not the reader's work, so it lies outside the keys that a backup holds.
class Visits {
  constructor(book) {
    this.key = `witless-edition:${book}`;
  }

  read() {
    try {
      return JSON.parse(readFrom("localStorage", this.key)) ?? {};
    } catch {
      return {};
    }
  }

  write(changes) {
    writeTo("localStorage", { [this.key]: JSON.stringify({ ...this.read(), ...changes }) });
  }
}

// Works the page out under an earlier edition's rules, as it would be for house rules, and marks what differs.
async function highlight(page, earlier, signal) {
  const article = document.querySelector("article");
  const response = await fetch(`${page.root}editions.json`);
  const rules = (await response.json())[earlier.number];
  if (!(page.plan && rules)) return 0;
  const { Text, runPage } = await import(`${page.root}${page.folders.scripts}text.js`);
  const heard = [];
  await runPage(page, rules, (news) => heard.push(news), signal, "edition");
  signal.throwIfAborted();
  const parse = (markup) => document.createRange().createContextualFragment(withLinks(markup, page.rulings));
  const text = new Text(article, { parse });
  const mark = () => {
    for (const news of heard) text.compare(news, earlier.title);
  };
  // House rules write over the same places.
  const rewritten = new MutationObserver(mark);
  rewritten.observe(document.documentElement, { attributeFilter: ["data-rewriting"] });
  signal.addEventListener("abort", () => rewritten.disconnect());
  mark();
  return article.querySelectorAll("[data-revised]").length;
}

export function tellOfEditions(page) {
  const { number, title, earlier } = page.edition;
  const [visits, root] = [new Visits(page.book), document.documentElement];
  const address = `${page.root}what-changed.html`;
  const banner = element("div", { id: "book-edition-news", className: "banner", role: "status", hidden: true });
  const say = (words, ...controls) =>
    steadily(() => {
      const link = element("a", { href: address }, "What changed");
      banner.replaceChildren(element("span", {}, words, " ", page.chapter ? link : ""), ...controls);
      banner.hidden = !words;
    });
  let work;

  async function show(since) {
    const from = earlier.find((each) => each.number === since);
    work?.abort();
    work = new AbortController();
    const { signal } = work;
    for (const marked of document.querySelectorAll("[data-revised]")) {
      if (marked.title === marked.dataset.revised) marked.removeAttribute("title");
      marked.removeAttribute("data-revised");
    }
    root.dataset.highlighting = from ? "working" : "off";
    if (!from) return say("");
    const stop = button("Stop highlighting", () => choose(null));
    if (!page.chapter) return say(`Each chapter now highlights what has changed since ${from.title}.`, stop);
    say(`Looking for changes since ${from.title}…`, stop);
    try {
      const found = await highlight(page, from, signal);
      signal.throwIfAborted();
      // Widgets are not compared, so a page with nothing to highlight may still show a changed rule.
      const otherwise = `Changed since ${from.title}: ${from.changed}. This page has no text to highlight.`;
      say(found ? `Changes since ${from.title} are highlighted.` : otherwise, stop);
      root.dataset.highlighting = "done";
    } catch (error) {
      if (signal.aborted) return;
      say(`The changes could not be highlighted. ${error.message}`, stop);
      root.dataset.highlighting = "failed";
    }
  }

  function choose(since) {
    visits.write({ since });
    show(since);
  }

  document.querySelector("article").before(banner);
  for (const offer of document.querySelectorAll("[data-since]")) {
    offer.onclick = () => {
      choose(Number(offer.dataset.since));
      banner.scrollIntoView({ block: "nearest" });
    };
  }
  const { seen, since } = visits.read();
  // An offline copy may still be of an older edition than the one that the reader has seen.
  if (!(seen >= number)) visits.write({ seen: number });
  if (!(seen < number)) return show(since);
  const offer = earlier.some((each) => each.number === seen) ? button("Highlight changes", () => choose(seen)) : "";
  const close = button("×", () => show(since), { className: "w-close", ariaLabel: "Dismiss" });
  say(`${title} has come out since you were last here.`, offer, close);
}
