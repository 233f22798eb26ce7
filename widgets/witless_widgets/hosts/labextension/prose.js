// A JupyterLab extension that makes jupyterlab-myst read a chapter as the site does.
// `BOOK` is written above this line: its style sheet, and the paths of its glossary and its rulings.

function* nodesOf(node) {
  yield node;
  for (const child of node.children ?? []) yield* nodesOf(child);
}

function become(node, other) {
  for (const key of Object.keys(node)) delete node[key];
  Object.assign(node, other);
}

// jupyterlab-myst sees one notebook alone, and knows nothing of the roles that copied books use.
async function adapt(tree, resolver) {
  const root = "../".repeat(resolver.path.split("/").length - 1);
  for (const node of nodesOf(tree)) {
    if (node.type === "crossReference" && node.identifier?.startsWith("term-") && resolver.path !== BOOK.glossary) {
      const { children } = node;
      become(node, BOOK.glossary ? { type: "link", url: root + encodeURI(BOOK.glossary), children } : { type: "span", children });
    } else if (node.type === "mystRole" && ["mark", "rule"].includes(node.name)) {
      become(node, { type: "inlineExpression", value: `__import__("witless_widgets").${node.name}(${JSON.stringify(node.value)})` });
    } else if (node.type === "link" && !/^#|^[a-z]+:|\.(md|ipynb)#/.test(node.url) && /#.*\.\w+$/.test(node.url)) {
      node.url = node.url.replaceAll("#", "%23");
    } else if (node.type === "html") {
      for (const [written, address] of node.value.matchAll(/(?<=\s)src="(?![a-z]+:|\/)([^"]+)"/g)) {
        const url = await resolver.getDownloadUrl(await resolver.resolveUrl(address));
        node.value = node.value.replace(written, () => `src="${url}"`);
      }
    }
  }
}

// Asks at once, so that under Run All the kernel answers between the cell above and the cell below.
// jupyterlab-myst's own executor, which this replaces, asks after every cell has been queued.
async function quoteValues(cell, kernel) {
  const quoted = [...nodesOf(cell.fragmentMDAST)].filter(({ type }) => type === "inlineExpression").map(({ value }) => value);
  if (!quoted.length) return cell.model.deleteMetadata("user_expressions");
  const { content } = await kernel.requestExecute({ code: "", silent: true, user_expressions: { ...quoted } }).done;
  if (content.status !== "ok" || cell.isDisposed) return;
  cell.model.setMetadata("user_expressions", quoted.map((expression, n) => ({ expression, result: content.user_expressions[n] })));
  cell.model.trusted = true;
}

// jupyterlab-myst puts a quoted piece of HTML in a Lumino widget, even while its cell is off the page. There Lumino
// can neither attach it nor detach the one before, so the value would be missing or shown twice. It is plain markup,
// and needs only to be put in its place.
function drawValuesAnywhere({ Widget }) {
  const attach = Widget.attach;
  Widget.attach = (widget, host, ...rest) =>
    widget.hasClass("myst-RenderedExpression") ? host.replaceChildren(widget.node) : attach(widget, host, ...rest);
}

function plugin({ NotebookActions, NotebookPanel }) {
  function activate(app, factory) {
    document.head.append(Object.assign(document.createElement("style"), { textContent: BOOK.css }));

    const create = factory.createMarkdownCell.bind(factory);
    factory.createMarkdownCell = (options) => {
      const cell = create(options);
      const parse = cell.updateFragmentMDAST.bind(cell);
      cell.updateFragmentMDAST = () => parse().then(() => adapt(cell.fragmentMDAST, options.rendermime.resolver));
      // The cell is kept parsed, so that a value that has just been typed is quoted on its first run.
      cell.model.sharedModel.changed.connect((_, change) => change.sourceChange && cell.updateFragmentMDAST());
      cell.updateFragmentMDAST();
      return cell;
    };

    NotebookActions.executed.connect((_, { notebook, cell }) => {
      const kernel = notebook.parent?.sessionContext?.session?.kernel;
      if (kernel && cell.fragmentMDAST) quoteValues(cell, kernel);
    });

    document.addEventListener("click", ({ target }) => {
      if (BOOK.rulings && target.closest?.("a[data-rule]")) app.commands.execute("docmanager:open", { path: BOOK.rulings });
    });
  }
  return { id: "witless:prose", autoStart: true, requires: [NotebookPanel.IContentFactory], activate };
}

// This is all that JupyterLab asks of an extension's entry, so no bundler is needed.
let shared;
(window._JUPYTERLAB ??= {}).witless = {
  init: (modules) => void (shared = modules),
  async get() {
    const load = async (name) => (await Object.values(shared[name])[0].get())();
    const notebooks = await load("@jupyterlab/notebook");
    drawValuesAnywhere(await load("@lumino/widgets"));
    return () => plugin(notebooks);
  },
};
