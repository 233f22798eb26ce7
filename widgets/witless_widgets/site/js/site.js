// Brings a built page to life.

import { loadScript, watchCharts } from "../../kit/js/charts.js";
import { mountPanel } from "../../kit/js/panel.js";
import { explainTerms } from "./glossary.js";
import { showHouseRules } from "./house-rules.js";
import { wireNavigation } from "./navigation.js";
import { Python } from "./python.js";

const page = JSON.parse(document.getElementById("witless-page").textContent);
page.root = new URL(page.base, location.href).href;
// Python is the slowest thing to start, so it goes first.
const python = page.cells && new Python(page);

async function loadPlotly() {
  await loadScript(page.root + page.folders.plotly + (page.imports.includes("plotly") ? "plotly.js" : "plotly-basic.js"));
  return globalThis.Plotly;
}

globalThis.witless = { root: new URL(page.root).pathname, complete: true, loadPlotly };

function mount(host) {
  async function ask(events) {
    const reply = await python.send({ type: "ask", panel: host.dataset.panel, events }).catch(() => {
      throw new Error("This shows its first example only, because Python could not start.");
    });
    if (page.rulings) reply.html &&= reply.html.replace(/data-rule="(?=[\w-]+"[^<>]*>)/g, `href="${page.rulings}#`);
    return reply;
  }
  return mountPanel(host, { ask, loadPlotly });
}

async function goLive() {
  const panels = [...document.querySelectorAll("[data-panel]")].map(mount);
  try {
    if (page.state) {
      const folder = page.root + page.folders.ipywidgets;
      await loadScript(`${folder}ipywidgets.js`);
      await globalThis.witless.drawWidgets(page.state, python, folder);
    }
    await Promise.all([python.started, ...panels]);
    globalThis.witlessState("live");
    python.prepareLaterPages();
  } catch (error) {
    globalThis.witlessState("failed", error.message);
  }
}

// The rest of the book is fetched only once this page has all that it needs.
function cacheForOffline() {
  navigator.serviceWorker?.register(`${page.root}offline.js`, { updateViaCache: "none" }).catch(() => {});
}

wireNavigation();
showHouseRules(page);
explainTerms(page);
for (const exhibit of document.querySelectorAll(".output > .witless, .still")) watchCharts(exhibit, loadPlotly);
const settled = page.cells ? goLive() : Promise.resolve();
settled.then(() => setTimeout(cacheForOffline, 500));
