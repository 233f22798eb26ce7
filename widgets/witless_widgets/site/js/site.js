// Brings a built page to life.

import { loadScript, watchCharts } from "../../kit/js/charts.js";
import { mountPanel } from "../../kit/js/panel.js";
import { explainTerms } from "./glossary.js";
import { showHouseRules } from "./house-rules.js";
import { wireNavigation } from "./navigation.js";
import { Python } from "./python.js";

const page = JSON.parse(document.getElementById("witless-page").textContent);
page.root = new URL(page.base, location.href).href;
const runtime = `${page.root}_runtime/${page.build}/`;

async function loadPlotly() {
  await loadScript(runtime + (page.libraries.includes("plotly") ? "plotly.js" : "plotly-basic.js"));
  return globalThis.Plotly;
}

globalThis.witless = { root: new URL(page.root).pathname, complete: true, loadPlotly };

function mount(python, host) {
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
  const python = new Python(page);
  const panels = [...document.querySelectorAll("[data-panel]")].map((host) => mount(python, host));
  try {
    if (page.state) {
      await loadScript(`${runtime}stock.js`);
      await globalThis.witless.drawStock(page.state, python, runtime);
    }
    await Promise.all([python.started, ...panels]);
    globalThis.witlessState("live");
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
