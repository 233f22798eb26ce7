// Tells the reader, on every page, that their house rules are in force, and lets them reset.

import { keep, onKept, recall } from "../../kit/js/storage.js";

export function showHouseRules(page) {
  const banner = document.getElementById("book-house-rules");
  const link = banner.querySelector("a");
  if (page.houseRules) link.href = page.houseRules;
  else link.remove();

  function show(text) {
    banner.hidden = !text;
    document.documentElement.toggleAttribute("data-house-rules", Boolean(text));
    banner.querySelector("pre").textContent = (text ?? "").replace(/^format = \d+\s*/, "").trim();
  }

  banner.querySelector("button").onclick = () => keep("rules", null);
  onKept((key, text) => key === "rules" && show(text));
  show(recall("rules"));
}
