// A JupyterLab extension that makes jupyterlab-myst read a chapter as the site does.
// `BOOK` is written above this line: its style sheet, and the paths of its glossary and its rulings.

const PAUSE_MS = 250;
const REDRAWS = 40;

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
  // jupyterlab-myst can lose values that arrive while it is drawing the cell, so they are offered until they show.
  for (let tries = 0; tries < REDRAWS; tries++) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS * 2));
    if (cell.isDisposed || !cell.rendered || showsValues(cell, quoted)) return;
    cell.mystModel.expressions = structuredClone(cell.model.getMetadata("user_expressions"));
    cell.update();
  }
}

function showsValues({ node }, quoted) {
  const raw = [...node.querySelectorAll(".myst code")].some(({ textContent }) => quoted.includes(textContent));
  const blank = [...node.querySelectorAll(".myst .not-prose.inline-block")].some((box) => !box.querySelector("[data-mime-type] > *"));
  return !raw && !blank;
}

// jupyterlab-myst may draw a quoted value while its cell is off the page. Lumino refuses, and the cell goes blank.
function allowDetachedValues({ Widget }) {
  const attach = Widget.attach;
  Widget.attach = function whenOnThePage(widget, host, ...rest) {
    if (host.isConnected || !host.matches(".not-prose")) return attach(widget, host, ...rest);
    setTimeout(() => widget.isDisposed || whenOnThePage(widget, host, ...rest), PAUSE_MS);
  };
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
    allowDetachedValues(await load("@lumino/widgets"));
    return () => plugin(notebooks);
  },
};
