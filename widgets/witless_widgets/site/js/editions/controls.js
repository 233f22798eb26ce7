// Makes the elements that the scripts of editions and playtests share.

import { element } from "../page/elements.js";

export { element };

export const button = (label, onclick, more = {}) =>
  element("button", { type: "button", className: "w-button", onclick, ...more }, label);
