// Keeps a page's text in step with the rules in force. One line says whose they are, and offers Reset and Undo.

import { guardPress, refuseUnseen, steadily } from "../../../kit/js/presses.js";
import { onKept, recall, replaceKept, stopOffering, versionsOf } from "../../../kit/js/storage.js";

// Undo knows this line's steps by a name that readers have stored.
const BY = "banner";

function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

export const withoutFormat = (text) => (text ?? "").replace(/^format = \d+\s*/, "").trim();

// A friend's link lends its rules to a widget, and so to the text around it.
const linkRules = () => document.querySelector("[data-link-rules]")?.dataset.linkRules;

export function rulesInForce() {
  const text = linkRules() ?? recall("rules");
  return withoutFormat(text) && text;
}

// `open()` resolves to the page's `text`, and to `run(rules, hear, signal)`, which works it out.
function rewriter(open, say) {
  const root = document.documentElement;
  let [shown, opened, work] = [""];
  return async (rules) => {
    if (rules === shown) return;
    shown = rules;
    work?.abort();
    const { signal } = (work = new AbortController());
    root.dataset.rewriting = "working";
    say("Working out the text…");
    let text, run;
    try {
      ({ text, run } = await (opened ??= open()));
      signal.throwIfAborted();
      text.wait();
      if (rules) await run(rules, (news) => steadily(() => text.hear(news)), signal);
      signal.throwIfAborted();
      steadily(() => text.finish());
      say(text.root.querySelector("[data-changed]") ? "Changes are highlighted." : "");
      root.dataset.rewriting = "done";
    } catch (error) {
      if (signal.aborted) return;
      if (!text) opened = undefined;
      text?.finish(true);
      say(`The text shows the book’s own rules. ${error.message}`);
      root.dataset.rewriting = "failed";
    }
  };
}

// `address` is that of the house-rules page. Without `open`, the page has no text that could change.
export function followHouseRules(address, open) {
  const button = (textContent, className, more) => make("button", { type: "button", className, textContent, ...more });
  const [whose, listing, news] = [make("summary"), make("pre"), make("span", { role: "status" })];
  const reset = button("Reset", "w-button w-quiet");
  const own = make("span", { className: "own" }, address ? make("a", { href: address }, "Change") : "", reset);
  const line = make("div", { id: "book-house-rules", hidden: true }, make("details", {}, whose, listing), news, own);
  const [undo, close] = [button("Undo", "w-button"), button("×", "w-close", { ariaLabel: "Dismiss" })];
  const said = make("span", { style: "flex: 1" }, "Removed your house rules.");
  const removed = make("div", { id: "book-rules-removed", className: "banner", role: "status", hidden: true }, said, undo, close);
  const article = document.querySelector("article");
  article.before(line, removed);
  const rewrite = open && rewriter(open, (words) => (news.textContent = words));

  function show() {
    const [rules, lent, [last]] = [rulesInForce(), linkRules() !== undefined, versionsOf("rules")];
    line.hidden = !rules && !lent;
    own.hidden = lent;
    whose.textContent = lent ? "The link’s rules" : "Your house rules";
    listing.textContent = withoutFormat(rules) || "The book’s own rules.";
    removed.hidden = Boolean(recall("rules")) || !(last?.offered && last.by === BY);
    document.documentElement.toggleAttribute("data-house-rules", Boolean(rules));
    rewrite?.(rules);
  }

  function onPress(pressed, work, next) {
    pressed.onclick = (click) => {
      guardPress(pressed, click)();
      work();
      show();
      if (!next) return;
      guardPress(next)();
      next.focus({ preventScroll: true });
    };
  }

  onPress(reset, () => replaceKept("rules", null, "Removed your house rules.", BY), undo);
  onPress(undo, () => replaceKept("rules", versionsOf("rules")[0].text, "Undone: Removed your house rules.", BY), reset);
  onPress(close, () => stopOffering("rules"));
  for (const each of [line, removed]) refuseUnseen(each);
  onKept(() => steadily(show));
  new MutationObserver(show).observe(article, { subtree: true, attributeFilter: ["data-link-rules"] });
  show();
}
