// Rewrites a cell's Markdown from the MyST that Jupyter Book reads to the MyST that jupyterlab-myst reads.

// Sphinx's glossary indents each meaning under its terms. jupyterlab-myst wants a definition list.
function asDefinitionList(body) {
  const lines = body.split("\n");
  const isIndented = (line) => /^\s+\S/.test(line);
  if (lines.some((line) => /^: /.test(line))) return body;
  let previous = "";
  let margin = 0;
  const rewritten = lines.flatMap((line) => {
    if (!line.trim() || /^:[\w-]+:/.test(line)) return line.trim() ? [] : [""];
    const startsMeaning = isIndented(line) && !isIndented(previous);
    const isSynonym = !isIndented(line) && previous && !isIndented(previous);
    const startsEntry = !isIndented(line) && !isSynonym;
    previous = line;
    if (startsMeaning) margin = line.search(/\S/);
    if (startsEntry) return ["", line];
    // A definition list gives each term a meaning of its own, so the first of two synonyms gets an empty one.
    if (isSynonym) return [": &#8203;", "", line];
    return [(startsMeaning ? ": " : "  ") + line.slice(Math.min(margin, line.search(/\S/)))];
  });
  return rewritten.join("\n");
}

export function withGlossaries(source) {
  const glossary = /^(`{3,}|:{3,})\{glossary\}[ \t]*\n(.*?)\n\1[ \t]*$/gms;
  return source.replace(glossary, (_, fence, body) => `${fence}{glossary}\n${asDefinitionList(body)}\n${fence}`);
}

// Conditional prose, as site/source/choices.py reads it: [This]{if a}[that]{else if b}[the other]{else}.
const TEXT = String.raw`(?:\x60[^\x60]+\x60|\\.|\[[^[\]\x60]*\](?!\{(?:if|else)\b)|(?!\n\n)[^[\]\x60\\])*`;
const BRANCH = new RegExp(String.raw`\[(${TEXT})\]\{(?:(?:else\s+)?if\s([^{}]+)|else)\}`, "g");
// A directive's fence and a code span are matched first, so that an example in code is left alone.
const CODE = String.raw`^[ \t>]*\x60{3,}|(\x60+)(?:(?!\n\n)[^])+?\1`;
const CODE_OR_CHOICE = new RegExp(
  String.raw`${CODE}|(?<!\\)(\[${TEXT}\]\{if\s[^{}]+\}(?:\s?\[${TEXT}\]\{else\s+if\s[^{}]+\})*(?:\s?\[${TEXT}\]\{else\})?)`,
  "gm",
);
const EVAL = /\{eval\}`([^`]+)`/g;
const role = (expression) => `{eval}\`${expression}\``;

// `picker` is Python for the number of the branch. A branch's values are worked out only if it is the one picked.
function parseChoice(choice) {
  const found = [...choice.replace(/[ \t]*\n(?:[ \t]*>(?=\s))*[ \t]*/g, " ").matchAll(BRANCH)];
  const conditions = found.map((branch) => branch[2]).filter(Boolean);
  const picker = [...conditions.map((condition, index) => `${index} if (${condition})`), conditions.length].join(
    " else ",
  );
  const branches = found.map(([, text], index) =>
    text.replace(EVAL, (_, value) => role(`(${value}) if (${picker}) == ${index} else ""`)),
  );
  return { picker, branches };
}

// Applies `rewrite` to each run of lines outside code. A fence is code unless it opens a directive.
function inProse(source, rewrite) {
  const fences = [];
  const runs = [];
  for (const line of source.split("\n")) {
    const [, marks, info] = line.match(/^\s*(`{3,}|~{3,})([^`]*)$/) ?? [];
    const open = fences.at(-1);
    if (marks && open && !info.trim() && marks.startsWith(open.marks)) fences.pop();
    else if (marks && !open?.isCode) fences.push({ marks, isCode: !/^\{(?!code)/.test(info) });
    const isCode = Boolean(fences.at(-1)?.isCode);
    if (runs.at(-1)?.isCode === isCode) runs.at(-1).text += `\n${line}`;
    else runs.push({ isCode, text: line });
  }
  return runs.map(({ isCode, text }) => (isCode ? text : rewrite(text))).join("\n");
}

// Replaces each choice outside code with `replacement(typed)`.
function replaceChoices(source, replacement) {
  const replaceOne = (typed, _, choice) => (choice ? replacement(typed) : typed);
  return inProse(source, (text) => text.replace(CODE_OR_CHOICE, replaceOne));
}

// On the site, no maths opens just after a digit or closes just before one. Code, escapes and real maths are matched first.
const TO_NEXT_DOLLAR = String.raw`(?:\\.|(?!\n\n)[^$\\])+\$`;
const CODE_OR_PRICE = new RegExp(
  String.raw`${CODE}|^ {4}.*|\\.|\$\$[^]+?\$\$|(?<!\d)\$${TO_NEXT_DOLLAR}(?!\d)|(\$)(?=${TO_NEXT_DOLLAR})`,
  "gm",
);

// Keeps "$5 and $20" from being read as maths.
export function withPlainPrices(source) {
  return inProse(source, (text) => text.replace(CODE_OR_PRICE, (typed, _, price) => (price ? "&#36;" : typed)));
}

// Lists the Python that the kernel must work out for the choices in `source`.
export function expressionsInChoices(source) {
  const expressions = [];
  replaceChoices(source, (typed) => {
    const { picker, branches } = parseChoice(typed);
    expressions.push(picker, ...[...branches.join("").matchAll(EVAL)].map((value) => value[1]));
  });
  return expressions;
}

// Puts the picked branch in place of each choice, by the kernel's `results`. One with no result stays as typed.
export function withChoicesMade(source, results = []) {
  return replaceChoices(source, (typed) => {
    const { picker, branches } = parseChoice(typed);
    const result = results.find(({ expression }) => expression === picker)?.result;
    if (!result) return typed;
    const number = result.data?.["text/plain"]?.match(/\d+/);
    // Anything else is an error to show, or the sign that the kernel has yet to answer.
    return number ? (branches[number[0]] ?? "") : role(picker);
  });
}
