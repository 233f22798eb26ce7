// A chart holds the colours that it was drawn in, so a dark page turns light while it is printed.

import { fitToPaper } from "./fit.js";
import { fillLastPage } from "./last-page.js";

export function printInLight() {
  const { dataset } = document.documentElement;
  let theme, unfit;
  addEventListener("beforeprint", () => {
    theme ??= dataset.theme;
    dataset.theme = "light";
    if (!document.querySelector(".w-paper")) unfit ??= [fitToPaper(document), fillLastPage(document.getElementById("book-text"))];
  });
  addEventListener("afterprint", () => {
    dataset.theme = theme ?? dataset.theme;
    for (const undo of unfit ?? []) undo();
    theme = unfit = undefined;
  });
}
