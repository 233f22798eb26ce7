// Tells the reader, on every page, that their house rules are in force, and lets them reset and undo that.

import { guardPress, refuseUnseen, steadily } from "../../kit/js/presses.js";
import { onKept, recall, replaceKept, stopOffering, versionsOf } from "../../kit/js/storage.js";

const BY = "banner";

export function showHouseRules(page) {
  const banner = document.getElementById("book-house-rules");
  const link = banner.querySelector("a");
  if (page.houseRules) link.href = page.houseRules;
  else link.remove();

  const make = (name, properties) => Object.assign(document.createElement(name), properties);
  const undo = make("button", { type: "button", className: "w-button", textContent: "Undo" });
  const close = make("button", { type: "button", className: "w-close", textContent: "×", ariaLabel: "Dismiss" });
  const removed = make("div", { id: "book-rules-removed", className: "banner", role: "status", hidden: true });
  removed.append(make("span", { textContent: "Removed your house rules.", style: "flex: 1" }), undo, close);
  banner.after(removed);

  function show() {
    const [text, [last]] = [recall("rules"), versionsOf("rules")];
    banner.hidden = !text;
    removed.hidden = Boolean(text) || !(last?.offered && last.by === BY);
    document.documentElement.toggleAttribute("data-house-rules", Boolean(text));
    banner.querySelector("pre").textContent = (text ?? "").replace(/^format = \d+\s*/, "").trim();
  }

  function onPress(button, work, next) {
    button.onclick = (click) => {
      guardPress(button, click)();
      work();
      show();
      if (!next) return;
      guardPress(next)();
      next.focus({ preventScroll: true });
    };
  }

  const reset = banner.querySelector("button");
  onPress(reset, () => replaceKept("rules", null, "Removed your house rules.", BY), undo);
  onPress(undo, () => replaceKept("rules", versionsOf("rules")[0].text, "Undone: Removed your house rules.", BY), reset);
  onPress(close, () => stopOffering("rules"));
  for (const each of [banner, removed]) refuseUnseen(each);
  onKept(() => steadily(show));
  show();
}
