// Typesets the formulas that a widget shows after the build. One that cannot be read stays as it was typed.

import { typesetter } from "./render.js";

const typeset = typesetter();

globalThis.witless.typeset = (placeholder) => {
  const isBlock = placeholder.dataset.tex === "block";
  placeholder.removeAttribute("data-tex");
  try {
    placeholder.innerHTML = typeset(placeholder.textContent, isBlock);
  } catch (error) {
    placeholder.title = error.message;
  }
};
