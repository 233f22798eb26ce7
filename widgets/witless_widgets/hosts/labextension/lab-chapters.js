// What happens when a chapter opens: it runs, and it counts as unsaved only once its author has edited it.

import { book } from "./book.js";
import { showPending } from "./lab-prose.js";

const started = new WeakSet();

// Runs every cell once the chapter is in sight, without moving the selection or scrolling.
export async function runOnOpening(panel, shell, NotebookActions) {
  const { content: notebook, context, sessionContext } = panel;
  // A second view of an open chapter shares its results.
  if (started.has(context)) return;
  started.add(context);
  for (const cell of notebook.widgets) if (cell.model.type === "markdown") showPending(cell);
  while (!panel.isVisible) {
    if (panel.isDisposed) return;
    await new Promise((resolve) => {
      const wake = () => shell.currentChanged.disconnect(wake) && resolve();
      shell.currentChanged.connect(wake);
    });
  }
  await Promise.all([panel.revealed, sessionContext.ready]);
  if (panel.isDisposed || !sessionContext.session?.kernel) return;
  await NotebookActions.runCells(notebook, notebook.widgets, sessionContext);
}

const without = (metadata, keys) => Object.entries(metadata).filter(([key]) => !keys.includes(key));

// Serializes what the author wrote. Outputs are left out, since opening the chapter makes them again.
function authored(model) {
  const cells = [...model.cells].map((cell) => [
    cell.type,
    cell.sharedModel.getSource(),
    without(cell.metadata, book.automaticCellKeys),
  ]);
  return JSON.stringify([without(model.metadata, book.automaticNotebookKeys), cells]);
}

// JupyterLab marks a notebook unsaved for any change, such as a kernel's details or an output.
export function trackEdits({ model, saveState, fileChanged }) {
  let saved = authored(model);
  let saving = null;
  const settle = () => {
    if (model.dirty && authored(model) === saved) model.dirty = false;
  };
  saveState.connect((_, state) => {
    if (state === "started") saving = authored(model);
    else if (state === "completed") saved = saving;
  });
  // The file has been saved, or read again after "Reload from Disk".
  fileChanged.connect(() => {
    saved = null;
    setTimeout(() => {
      if (!model.dirty) saved = authored(model);
    });
  });
  model.stateChanged.connect(() => queueMicrotask(settle));
  settle();
}
