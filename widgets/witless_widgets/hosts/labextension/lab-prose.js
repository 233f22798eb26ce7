// Adapts jupyterlab-myst's Markdown cells. This file holds all that relies on the insides of that package.

import { expressionsInChoices, withChoicesMade, withGlossaries, withPlainPrices } from "./lab-source.js";

function* nodesOf(node) {
  yield node;
  for (const child of node.children ?? []) yield* nodesOf(child);
}

function replaceNode(node, other) {
  for (const key of Object.keys(node)) delete node[key];
  Object.assign(node, other);
}

// jupyterlab-myst sees one notebook alone, so a term must become a link to the glossary's chapter.
async function resolveLinks(tree, resolver, { glossary }) {
  const root = "../".repeat(resolver.path.split("/").length - 1);
  const markup = [];
  for (const node of nodesOf(tree)) {
    const { type, children, url } = node;
    if (type === "crossReference" && node.identifier?.startsWith("term-") && resolver.path !== glossary) {
      replaceNode(
        node,
        glossary ? { type: "link", url: root + encodeURI(glossary), children } : { type: "span", children },
      );
    } else if (type === "link" && !/^#|^[a-z]+:|\.(md|ipynb)#/.test(url) && /#.*\.\w+$/.test(url)) {
      node.url = url.replaceAll("#", "%23");
    } else if (type === "html") {
      markup.push(node);
    }
  }
  for (const node of markup) {
    for (const [written, address] of node.value.matchAll(/(?<=\s)src="(?![a-z]+:|\/)([^"]+)"/g)) {
      const url = await resolver.getDownloadUrl(await resolver.resolveUrl(address));
      node.value = node.value.replace(written, () => `src="${url}"`);
    }
  }
}

export function adaptCell(cell, resolver, book) {
  const text = cell.model.sharedModel;
  const parse = cell.updateFragmentMDAST.bind(cell);
  cell.updateFragmentMDAST = async () => {
    // The parser reads the source once, before it awaits anything. Nothing else sees the rewritten text.
    const chosen = withChoicesMade(text.getSource(), cell.model.getMetadata("user_expressions"));
    const rewritten = withGlossaries(withPlainPrices(chosen));
    text.getSource = () => rewritten;
    const parsing = parse();
    delete text.getSource;
    await parsing;
    await resolveLinks(cell.fragmentMDAST, resolver, book);
  };
  // The cell is kept parsed, so that a value that has just been typed is quoted on its first run.
  text.changed.connect((_, change) => change.sourceChange && cell.updateFragmentMDAST(), cell);
  cell.updateFragmentMDAST();
  return cell;
}

function expressionsIn(cell) {
  const quoted = [...nodesOf(cell.fragmentMDAST ?? {})].filter(({ type }) => type === "inlineExpression");
  const inChoices = expressionsInChoices(cell.model.sharedModel.getSource());
  return [...new Set([...quoted.map(({ value }) => value), ...inChoices])];
}

async function showResults(cell, expressions, resultAt) {
  const results = expressions.map((expression, index) => ({ expression, result: resultAt(index) }));
  cell.model.setMetadata("user_expressions", results);
  cell.model.trusted = true;
  // jupyterlab-myst fills in new values by itself, but another branch needs the text to be parsed again.
  if (expressionsInChoices(cell.model.sharedModel.getSource()).length) {
    await (cell.rendered && !cell.placeholder ? cell.render() : cell.updateFragmentMDAST());
  }
}

// Shows an ellipsis in place of each value's code, while the kernel starts.
export function showPending(cell) {
  const expressions = expressionsIn(cell);
  const pending = { status: "ok", data: { "text/plain": "…" }, metadata: {} };
  if (expressions.length) showResults(cell, expressions, () => pending);
}

// Asks at once, so that when all cells run the kernel answers between the cell above and the cell below.
// jupyterlab-myst's own executor, which this replaces, asks after every cell has been queued.
export async function quoteValues(cell, kernel) {
  const expressions = expressionsIn(cell);
  if (!expressions.length) return cell.model.deleteMetadata("user_expressions");
  const { content } = await kernel.requestExecute({ code: "", silent: true, user_expressions: { ...expressions } })
    .done;
  if (content.status === "ok" && !cell.isDisposed) {
    await showResults(cell, expressions, (index) => content.user_expressions[index]);
  }
}

// jupyterlab-myst puts a quoted piece of HTML in a Lumino widget, even while its cell is off the page. There Lumino
// can neither attach it nor detach the one before, so the value would be missing or shown twice. It is plain markup,
// and needs only to be put in its place.
export function drawValuesAnywhere({ Widget }) {
  const attach = Widget.attach;
  Widget.attach = (widget, host, ...rest) =>
    widget.hasClass("myst-RenderedExpression") ? host.replaceChildren(widget.node) : attach(widget, host, ...rest);
}
