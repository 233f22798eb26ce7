// Typesets TeX with KaTeX, which is first taught what authors know from MathJax in Jupyter.

import katex from "katex";

// Sphinx numbers the equations, so KaTeX must not. It lacks the last three environments.
const UNNUMBERED = {
  align: "align*",
  alignat: "alignat*",
  equation: "equation*",
  gather: "gather*",
  eqnarray: "align*",
  flalign: "align*",
  multline: "gather*",
};
const DISPLAY_ENVIRONMENT = new RegExp(`\\\\(begin|end)\\{(${Object.keys(UNNUMBERED).join("|")})\\*?\\}`, "g");
const MACROS = { "\\mbox": "\\text{#1}", "\\label": (context) => context.consumeArgs(1) && "", "\\require": "\\label" };

// Returns a function that typesets one formula after another. A macro that one defines holds for the rest.
export function typesetter(ownMacros = {}) {
  const macros = { ...MACROS, ...ownMacros };
  return (typed, isBlock) => {
    let tex = typed.replace(DISPLAY_ENVIRONMENT, (_, edge, name) => `\\${edge}{${UNNUMBERED[name]}}`);
    const hasEnvironment = typed.search(DISPLAY_ENVIRONMENT) >= 0;
    if (typed.includes("{eqnarray")) tex = tex.replace(/&([^&\n]*)&/g, "&$1");
    tex = tex.replace(/\\newcommand\s*(\{\\\w+\}|\\\w+)/g, "\\providecommand$1{}\\renewcommand$1");
    tex = tex.replace(/\\DeclareMathOperator(\*?)\{(\\\w+)\}\{([^}]*)\}/g, "\\gdef$2{\\operatorname$1{$3}}");
    const outer = tex.replace(/\\begin\{([\w*]+)\}.*?\\end\{\1\}/gs, "");
    if (isBlock && !hasEnvironment && /\\\\|(?<!\\)&/.test(outer)) {
      const environment = outer.includes("&") ? "align*" : "gather*";
      tex = `\\begin{${environment}}${tex}\\end{${environment}}`;
    }
    return katex.renderToString(tex, {
      displayMode: isBlock || hasEnvironment,
      globalGroup: true,
      strict: false,
      macros,
    });
  };
}
