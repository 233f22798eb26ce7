// A chart holds the colours that it was drawn in, so a dark page turns light while it is printed.

import { fitToPaper } from "./fit.js";

export function printInLight() {
  const { dataset } = document.documentElement;
  let theme, unfit;
  addEventListener("beforeprint", () => {
    theme ??= dataset.theme;
    dataset.theme = "light";
    if (!document.querySelector(".w-paper")) unfit ??= fitToPaper(document);
  });
  addEventListener("afterprint", () => {
    dataset.theme = theme ?? dataset.theme;
    unfit?.();
    theme = unfit = undefined;
  });
}
