// Makes a chapter read in JupyterLab as it does on the site. `witless lab` writes book.js beside this file.

import "./anywidget-timeout.js";
import { book } from "./book.js";
import { runOnOpening, trackEdits } from "./lab-chapters.js";
import { adaptCell, drawValuesAnywhere, quoteValues } from "./lab-prose.js";

// `load` resolves to one of JupyterLab's own modules.
export async function makePlugin(load) {
  const { INotebookTracker, NotebookActions, NotebookPanel } = await load("@jupyterlab/notebook");
  drawValuesAnywhere(await load("@lumino/widgets"));

  function adaptMarkdownCells(app, factory) {
    globalThis.witless = { book: book.id };
    document.head.append(Object.assign(document.createElement("style"), { textContent: book.css }));
    const create = factory.createMarkdownCell.bind(factory);
    factory.createMarkdownCell = (options) => adaptCell(create(options), options.rendermime.resolver, book);

    NotebookActions.executed.connect((_, { notebook, cell }) => {
      const kernel = notebook.parent?.sessionContext?.session?.kernel;
      if (kernel && cell.model.type === "markdown") quoteValues(cell, kernel);
    });

    document.addEventListener("click", ({ target }) => {
      if (book.rulings && target.closest?.("a[data-rule]")) {
        app.commands.execute("docmanager:open", { path: book.rulings });
      }
    });
  }

  function openChapters(app, notebooks) {
    notebooks.widgetAdded.connect(async (_, panel) => {
      await panel.context.ready;
      // The server adds this key, so a notebook cannot claim to be a chapter.
      const { witless_chapter: isChapter } = await app.serviceManager.contents.get(panel.context.path, {
        content: false,
      });
      if (!isChapter || panel.isDisposed) return;
      trackEdits(panel.context);
      runOnOpening(panel, app.shell, NotebookActions);
    });
  }

  return [
    { id: "witless:prose", autoStart: true, requires: [NotebookPanel.IContentFactory], activate: adaptMarkdownCells },
    { id: "witless:chapters", autoStart: true, requires: [INotebookTracker], activate: openChapters },
  ];
}
