// A panel as an anywidget: the conversation runs over the widget's comm.

import { loadScript } from "./charts.js";
import { withLinks } from "./marks.js";
import { mountPanel } from "./panel.js";

const PATIENCE_MS = 20_000;
const SILENT = "Python is not answering. It may be busy; if it has stopped, reload the page.";

// Jupyter styles every definition list, fold and button on its page, which would break up a stat card.
const INTRUDERS = /^(\.jp-OutputArea-output (dl|dt|dd|pre)|\.jp-ThemedContainer (a|button)|details(\[open\])? > summary)(,|$)/;

function keepHostStylesOut() {
  for (const sheet of document.styleSheets) {
    if (sheet.href && !sheet.href.startsWith(location.origin)) continue;
    for (const rule of sheet.cssRules) {
      if (INTRUDERS.test(rule.selectorText)) rule.selectorText = rule.selectorText.replace(/,|$/g, ":where(:not(.witless *))$&");
    }
  }
}

keepHostStylesOut();

export function render({ model, el, signal }) {
  const awaited = new Map();
  model.on("msg:custom", (message, buffers) => awaited.get(message.id)?.({ ...message, buffers }));

  async function request(message) {
    const id = Math.random().toString(36);
    const answer = new Promise((resolve) => awaited.set(id, resolve));
    model.send({ ...message, id });
    return answer.finally(() => awaited.delete(id));
  }

  async function ask(events, tell) {
    let warned = false;
    const warning = setTimeout(() => ((warned = true), tell(SILENT)), PATIENCE_MS);
    const { reply } = await request({ events });
    clearTimeout(warning);
    if (warned) tell("");
    reply.html &&= withLinks(reply.html);
    return reply;
  }

  async function plotlyFromKernel() {
    const { buffers } = await request({ plotly: true });
    // The script would hand itself to a module loader if it saw one.
    const source = ["(function (define, module, exports) {", buffers[0], "\n}).call(window)"];
    await loadScript(URL.createObjectURL(new Blob(source, { type: "text/javascript" })));
    return globalThis.Plotly;
  }

  el.classList.add("w-host");
  el.innerHTML = withLinks(model.get("html"));
  // JupyterLab would otherwise take keys typed in a panel for its own commands.
  el.dataset.lmSuppressShortcuts = "true";
  const start = () => {
    if (signal.aborted) return;
    if (!el.isConnected) return setTimeout(start, 50);
    mountPanel(el, { ask, loadPlotly: globalThis.witless?.loadPlotly ?? plotlyFromKernel, signal });
  };
  start();
}
