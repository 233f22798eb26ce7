// Brings a built page to life.

import { loadScript, watchCharts } from "../../../kit/js/charts.js";
import { offerEditing } from "../editor/editing.js";
import { explainTerms } from "./glossary.js";
import { typesetPlaceholders } from "../maths/placeholders.js";
import { followHouseRules } from "../text/house-rules.js";
import { printInLight } from "../paper/light-print.js";
import { wireNavigation } from "./navigation.js";
import { cacheForOffline } from "../offline/offline-copy.js";
import { Outputs } from "./outputs.js";
import { Crash, Python } from "./python.js";

const page = JSON.parse(document.getElementById("witless-page").textContent);
page.root = new URL(page.base, location.href).href;
// Python is the slowest thing to start, so it goes first.
const python = page.cells && new Python(page, "page");

async function loadPlotly(whole) {
  await loadScript(page.root + page.folders.plotly + (whole ? "plotly.js" : "plotly-basic.js"));
  return globalThis.Plotly;
}

const maps = page.folders.maps && page.root + page.folders.maps;
globalThis.witless = { book: page.book, root: new URL(page.root).pathname, complete: true, loadPlotly, maps };
const outputs = new Outputs(page, python, loadPlotly);

async function loadWidgets() {
  const folder = page.root + page.folders.ipywidgets;
  await Promise.all([loadScript(`${folder}ipywidgets.js`), loadScript(`${page.root}${page.state}state.js`)]);
  const manager = await globalThis.witless.manageWidgets(globalThis.witless.state, python, outputs, folder);
  outputs.drawWidget = (place, signal) => manager.draw(place, signal);
  return manager;
}

async function openText() {
  const script = `${page.root}${page.folders.scripts}text.js`;
  const { Text, runPage } = await import(script).catch(async () => {
    throw new Error(`Python could not start: ${await globalThis.witlessCause(script)}.`);
  });
  const tools = { parse: (markup) => outputs.parse(markup), watch: (place) => watchCharts(place, loadPlotly) };
  return { text: new Text(document.querySelector("article"), tools), run: (...request) => runPage(page, ...request) };
}

const report = (error) => globalThis.witlessState(error instanceof Crash ? "crashed" : "failed", error.message);

async function goLive(panels) {
  try {
    const widgets = page.state && (await loadWidgets());
    const drawn = outputs.wake(document);
    const hear = (news) => {
      if (news.type === "cell failed") outputs.fail(news.number, news.cause);
      else if (news.type === "cell changed") outputs.replace(news.number, news.markup);
      else return widgets?.receive(news);
    };
    let heard = Promise.resolve();
    python.onNews((news) => (heard = heard.then(() => hear(news)).catch(console.error)));
    await Promise.all([python.started, panels, drawn]);
    await heard;
    globalThis.witlessState("live");
    python.failed.then(report);
    python.prepareLaterPages().then(() => document.documentElement.toggleAttribute("data-snapshot-done", true));
  } catch (error) {
    report(error);
  }
}

wireNavigation();
followHouseRules(page.houseRules, page.plan && openText);
printInLight();
if (page.maths) typesetPlaceholders(page.root + page.maths);
explainTerms(page);
const awake = outputs.wake(document);
const settled = python ? goLive(awake) : awake;
offerEditing(page, loadPlotly, settled);
// The rest of the book is fetched only once this page has all that it needs.
settled.then(() => setTimeout(cacheForOffline, 500, page));
