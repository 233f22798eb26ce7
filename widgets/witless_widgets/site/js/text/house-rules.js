// Keeps a page's text in step with the rules in force. One line says whose they are, and offers Reset and Undo.

import { warnWhileUnsaved } from "../../../kit/js/backup-file.js";
import { History } from "../../../kit/js/history.js";
import { guardPress, refuseUnseen, steadily } from "../../../kit/js/presses.js";
import { watchForJournals } from "../../../kit/js/replay.js";
import { keep, onKept, recall } from "../../../kit/js/storage.js";
import { element } from "../page/elements.js";

// Undo knows this line's steps by a name that readers have stored.
const BY = "banner";

export const withoutFormat = (text) => (text ?? "").replace(/^format = \d+\s*/, "").trim();

// A friend's link lends its rules to a widget, and so to the text around it.
const linkRules = () => document.querySelector("[data-link-rules]")?.dataset.linkRules;

export function rulesInForce() {
  const text = linkRules() ?? recall("rules");
  return withoutFormat(text) && text;
}

const lastStep = () => new History(recall, ["rules"]).steps()[0];

// Stores `texts` together with whatever `change` does to the history of the house rules.
function changeHistory(change, texts = {}) {
  const history = new History(recall, ["rules"]);
  change(history);
  keep({ ...texts, ...history.writes });
}

// The names of the fighters, dungeons and other entries that the reader has added to their rules.
const addedNames = () => [...(recall("rules") ?? "").matchAll(/^name = "(.*)"$/gm)].map(([, name]) => name.replace(/\\(.)/g, "$1"));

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
    let text, run, leftOut;
    const hear = (news) => (news.problems ? (leftOut = `Left out: ${news.problems.join(" ")}`) : steadily(() => text.hear(news)));
    try {
      ({ text, run } = await (opened ??= open()));
      signal.throwIfAborted();
      text.wait();
      if (rules) await run(rules, hear, signal);
      signal.throwIfAborted();
      steadily(() => text.finish());
      say(leftOut ?? (text.root.querySelector("[data-changed]") ? "Changes are highlighted." : ""));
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
  const button = (textContent, className, more) => element("button", { type: "button", className, textContent, ...more });
  const [whose, listing, news] = [element("summary"), element("pre"), element("span", { role: "status" })];
  const reset = button("Reset", "w-button w-quiet");
  const own = element("span", { className: "own" }, address ? element("a", { href: address }, "Change") : "", reset);
  const line = element("div", { id: "book-house-rules", hidden: true }, element("details", {}, whose, listing), news, own);
  const [undo, close] = [button("Undo", "w-button"), button("×", "w-close", { ariaLabel: "Dismiss" })];
  const said = element("span", { style: "flex: 1" }, "Removed your house rules.");
  const removed = element("div", { id: "book-rules-removed", className: "banner", role: "status", hidden: true }, said, undo, close);
  const [warning, sure, cancel] = [element("span", { style: "flex: 1" }), button("Delete all", "w-button"), button("Cancel", "w-button w-quiet")];
  const question = element("div", { id: "book-rules-question", className: "banner", role: "alert", hidden: true }, warning, sure, cancel);
  const article = document.querySelector("article");
  article.before(line, question, removed);
  const rewrite = open && rewriter(open, (words) => (news.textContent = words));

  function show() {
    const [rules, lent] = [rulesInForce(), linkRules() !== undefined];
    const last = !recall("rules") && lastStep();
    line.hidden = !rules && !lent;
    own.hidden = lent;
    whose.textContent = lent ? "The link’s rules" : "Your house rules";
    listing.textContent = withoutFormat(rules) || "The book’s own rules.";
    removed.hidden = !(last?.offered && last.by === BY);
    question.hidden ||= !rules;
    document.documentElement.toggleAttribute("data-house-rules", Boolean(rules));
    rewrite?.(rules);
  }

  function onPress(pressed, work, next) {
    pressed.onclick = (click) => {
      guardPress(pressed, click)();
      work();
      show();
      const focused = question.hidden ? next : cancel;
      if (!focused) return;
      guardPress(focused)();
      focused.focus({ preventScroll: true });
    };
  }

  function removeAll() {
    const step = { before: { rules: recall("rules") }, said: "Removed your house rules.", by: BY };
    changeHistory((history) => history.remember(step), { rules: null });
  }

  function askFirst() {
    warning.textContent = `Reset also deletes what you have made: ${addedNames().join(", ")}.`;
    question.hidden = false;
  }

  onPress(reset, () => (addedNames().length ? askFirst() : removeAll()), undo);
  onPress(sure, removeAll, undo);
  onPress(cancel, () => (question.hidden = true), reset);
  onPress(undo, () => changeHistory((history) => history.undo(lastStep().number, BY)), reset);
  onPress(close, () => changeHistory((history) => history.stopOffering("rules")));
  for (const each of [line, question, removed]) refuseUnseen(each);
  warnWhileUnsaved();
  watchForJournals();
  onKept(() => steadily(show));
  new MutationObserver(show).observe(article, { subtree: true, attributeFilter: ["data-link-rules"] });
  show();
}
