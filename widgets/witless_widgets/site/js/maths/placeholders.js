// Finds the formulas that appear on a live page, and fetches KaTeX when the first one does.

import { loadScript } from "../../../kit/js/charts.js";
import { element } from "../page/elements.js";

const FORMULA = /\$\$(.+?)\$\$|\\\[(.+?)\\\]|(\\begin\{(\w+\*?)\}.+?\\end\{\4\})|(?<!\\)\$([^$]+)\$|\\\((.+?)\\\)/gs;

// Puts a placeholder in place of each formula in the text under `root`, as runtime/markup.py does.
export function markFormulas(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((each) => each.data.search(FORMULA) >= 0 && !each.parentElement.closest(".math"))) {
    // A label is a flex box, which would drop the spaces around a formula that was its own child.
    const line = element("span");
    let from = 0;
    for (const found of text.data.matchAll(FORMULA)) {
      const block = found[1] ?? found[2] ?? found[3];
      const placeholder = element("span", { className: "math" }, block ?? found[5] ?? found[6]);
      placeholder.dataset.tex = block ? "block" : "inline";
      line.append(text.data.slice(from, found.index), placeholder);
      from = found.index + found[0].length;
    }
    line.append(text.data.slice(from));
    text.replaceWith(line);
  }
}

export function typesetPlaceholders(folder) {
  let loading;
  new MutationObserver(async () => {
    if (!document.querySelector("[data-tex]")) return;
    if (!loading) document.head.append(element("link", { rel: "stylesheet", href: `${folder}maths.css` }));
    loading ??= loadScript(`${folder}maths.js`);
    await loading;
    document.querySelectorAll("[data-tex]").forEach(globalThis.witless.typeset);
  }).observe(document.querySelector("article"), { childList: true, subtree: true });
}
