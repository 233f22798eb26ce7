// A chapter's page under Voilà. It is served beside the site's own scripts, which it imports unbundled.

import { loadScript, watchCharts } from "../../kit/js/charts.js";
import { withLinks } from "../../kit/js/marks.js";
import { adaptFigureWidgets } from "../../site/js/ipywidgets/figure-widgets.js";
import { explainTerms } from "../../site/js/page/glossary.js";
import { followHouseRules } from "../../site/js/text/house-rules.js";
import { wireNavigation } from "../../site/js/page/navigation.js";
import { printInLight } from "../../site/js/paper/light-print.js";

const ENDED = "This page’s Python has ended, so its widgets have stopped. Reload to go on.";
const OUT_OF_REACH = "The server cannot be reached, so the widgets have stopped.";
const LOOK_EVERY_MS = 5000;
const MOST_RESTORES = 3;

function say(trouble) {
  const banner = document.getElementById("kernel-ended");
  if (banner.firstElementChild.textContent === ENDED) return;
  banner.firstElementChild.textContent = trouble;
  banner.hidden = !trouble;
  for (const cell of document.querySelectorAll(".jp-Cell")) cell.inert = Boolean(trouble);
}

// The server ends an idle kernel without a word to its page, so the page has to ask.
function watchKernel({ baseUrl, kernelId }) {
  async function look() {
    if (document.hidden) return;
    const response = await fetch(`${baseUrl}api/kernels/${kernelId}`, { cache: "no-store" }).catch(() => null);
    say(response?.ok ? "" : response?.status === 404 ? ENDED : OUT_OF_REACH);
    if (response?.status === 404) stop.abort();
  }
  const stop = new AbortController();
  const timer = setInterval(look, LOOK_EVERY_MS);
  stop.signal.onabort = () => clearInterval(timer);
  document.addEventListener("visibilitychange", look, { signal: stop.signal });
}

const pause = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

async function draw(manager, id, place) {
  const { luminoWidget } = await manager.create_view(await manager.get_model(id));
  place.textContent = "";
  luminoWidget.constructor.attach(luminoWidget, place);
}

// Voilà asks the kernel for its widgets once. On a busy server the answer may lack some, and those say
// "model not found" for good. They are asked for again here, and drawn.
async function watchWidgets(marks) {
  while (!window.jupyterapp?.widgetManager) await pause(100);
  const manager = window.jupyterapp.widgetManager;
  manager.kernel.statusChanged.connect((_, status) => /restarting|dead/.test(status) && say(ENDED));
  const placeOf = (mark) => mark.parentElement.querySelector(".jp-OutputArea-output");
  const isDrawn = (mark) => placeOf(mark)?.firstElementChild;
  const isLost = (mark) => !isDrawn(mark) && placeOf(mark)?.textContent.includes("model not found");
  for (let restores = 0; !marks.every(isDrawn); await pause(500)) {
    if (marks.some((mark) => isLost(mark) && !manager.has_model(mark.dataset.modelId))) {
      if (++restores > MOST_RESTORES) {
        // A kernel that has other widgets has closed these. One that has none has been restarted.
        for (const mark of marks.filter(isLost)) placeOf(mark).textContent = "";
        return say(manager.registeredModels.size ? "" : ENDED);
      }
      await manager.restoreWidgets();
    }
    for (const mark of marks.filter(isLost)) {
      if (manager.has_model(mark.dataset.modelId)) await draw(manager, mark.dataset.modelId, placeOf(mark));
    }
  }
}

// Widgets above a linked heading grow as they are drawn. It is held in sight until the reader takes over.
function holdAnchor() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!target) return;
  const observer = new ResizeObserver(() => target.scrollIntoView());
  observer.observe(document.querySelector("article"));
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => observer.disconnect());
}

async function loadPlotly() {
  await loadScript(new URL("../../plotly.js", import.meta.url).href);
  return globalThis.Plotly;
}

// Draws the figures that stand outside any panel: those built into the page, and those that the kernel sends.
function drawFigures() {
  const watched = new Map();
  function look() {
    for (const [figure, stop] of watched) if (!figure.isConnected && watched.delete(figure)) stop.abort();
    for (const figure of document.querySelectorAll(":is(.output, .jp-RenderedHTML) > .witless:has(.w-plot)")) {
      if (watched.has(figure)) continue;
      watched.set(figure, new AbortController());
      watchCharts(figure, loadPlotly, watched.get(figure).signal);
    }
  }
  new MutationObserver(look).observe(document.querySelector("article"), { childList: true, subtree: true });
  look();
}

// The server works the text out, in a process of its own. It is sent the rules, and no code.
async function runOnServer(rules, hear, signal) {
  const response = await fetch(location.pathname.replace(/\.ipynb$/, ".text"), { method: "POST", body: rules, signal });
  const { news, cause } = await response.json();
  if (cause) throw new Error(cause);
  news.forEach(hear);
}

async function openText() {
  const { Text } = await import("../../site/js/text/rewriting.js");
  const parse = (markup) => document.createRange().createContextualFragment(withLinks(markup));
  const watch = (place) => watchCharts(place, loadPlotly);
  return { text: new Text(document.querySelector("article"), { parse, watch }), run: runOnServer };
}

export function startApp(book) {
  globalThis.witless = { book: book.id, rulings: book.rulings };
  followHouseRules(book.houseRules, document.querySelector("[data-text]") && openText);
  printInLight();
  drawFigures();
  adaptFigureWidgets();
  wireNavigation();
  explainTerms(book);
  holdAnchor();
  if (!document.querySelector(".jp-Cell")) return;
  watchKernel(JSON.parse(document.getElementById("jupyter-config-data").textContent));
  watchWidgets([...document.querySelectorAll("[data-model-id]")]);
}
