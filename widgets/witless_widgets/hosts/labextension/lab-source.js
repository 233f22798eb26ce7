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
