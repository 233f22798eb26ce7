// Run by Node. It reads `macros` and `formulas` as JSON, and prints each formula's `markup` or `error`.

import { readFileSync } from "node:fs";
import { typesetter } from "./render.js";

const { macros, formulas } = JSON.parse(readFileSync(0, "utf8"));
const typeset = typesetter(macros);
const results = formulas.map(([tex, isBlock]) => {
  try {
    return { markup: typeset(tex, isBlock) };
  } catch (error) {
    return { error: error.rawMessage ?? error.message };
  }
});
console.log(JSON.stringify(results));
