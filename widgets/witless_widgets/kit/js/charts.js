// Draws each `.w-plot` from its `data-figure`, in the colours of the theme in force.

const axis = {
  automargin: true,
  ticklabelstandoff: 4,
  gridcolor: "var(--w-line)",
  linecolor: "var(--w-line)",
  zerolinecolor: "var(--w-edge)",
  title: { standoff: 8, font: { color: "var(--w-muted)", size: 13 } },
};

const look = {
  paper_bgcolor: "rgba(0,0,0,0)",
  plot_bgcolor: "rgba(0,0,0,0)",
  font: { family: "var(--w-sans)", size: 13, color: "var(--w-ink)" },
  colorway: [1, 2, 3, 4, 5, 6].map((n) => `var(--w-series-${n})`),
  hoverlabel: { bgcolor: "var(--w-surface)", font: { color: "var(--w-ink)" }, namelength: -1 },
  barcornerradius: 3,
};

// The book's own charts stay still under a finger that scrolls the page.
const chartLook = JSON.stringify({
  ...look,
  margin: { l: 8, r: 16, t: 16, b: 8 },
  legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", itemclick: false, itemdoubleclick: false },
  dragmode: false,
  xaxis: { ...axis, fixedrange: true },
  yaxis: { ...axis, fixedrange: true },
});

// A designer's plotly figure zooms and turns, as it does in a notebook.
const button = { bgcolor: "#e4e0ec", font: { color: "#222" } };
const figureLook = JSON.stringify({
  ...look,
  margin: { l: 32, r: 32, t: 40, b: 32 },
  modebar: { bgcolor: "rgba(0,0,0,0)", color: "var(--w-muted)", activecolor: "var(--w-ink)" },
  updatemenudefaults: button,
  xaxis: axis,
  yaxis: axis,
});

// What the small build of plotly.js can draw.
const BASIC_TRACES = ["bar", "pie", "scatter", undefined];

const drawn = new WeakMap();

function themed(json, style) {
  const value = (_, before, name) => before + JSON.stringify(style.getPropertyValue(name).trim());
  return JSON.parse(json.replace(/([^\\])"var\((--w-[\w-]+)\)"/g, value));
}

// plotly's default `template` in the book's look, for a figure in `place`.
export function bookTemplate(template, place, ours = figureLook) {
  const style = getComputedStyle(place);
  const replace = (json, [colour, name]) => json.replaceAll(`"${colour}"`, `"var(--w-${name})"`);
  const defaults = Object.entries({ "#E5ECF6": "sunken", "#EBF0F8": "sunken", "#C8D4E3": "line", "#2a3f5f": "ink", white: "surface" });
  const own = themed(defaults.reduce(replace, JSON.stringify(template ?? {})), style);
  return { ...own, layout: { ...own.layout, ...themed(ours, style) } };
}

function over(base, layout) {
  const nested = Object.keys(base).filter((key) => base[key]?.constructor === Object && layout[key]?.constructor === Object);
  return { ...base, ...layout, ...Object.fromEntries(nested.map((key) => [key, over(base[key], layout[key])])) };
}

function plotlyFor({ data, frames = [] }, loadPlotly) {
  const traces = [...data, ...frames.flatMap((frame) => frame.data ?? [])];
  // Only the site has the small build.
  const whole = !globalThis.witless?.loadPlotly || traces.some(({ type }) => !BASIC_TRACES.includes(type));
  const loaded = (globalThis.witlessPlotly ??= {});
  return loaded.whole ?? (loaded[whole ? "whole" : "basic"] ??= loadPlotly(whole).catch(() => null));
}

function erase(plot) {
  if (plot.firstElementChild) drawn.get(plot)?.plotly.purge(plot.firstElementChild);
  drawn.delete(plot);
}

async function drawPlot(plot, loadPlotly) {
  const json = plot.dataset.figure;
  const plotly = await plotlyFor(JSON.parse(json), loadPlotly);
  if (!plotly) {
    plot.closest(".w-chart").classList.add("w-undrawn");
    return plot.parentElement.querySelector("details")?.setAttribute("open", "");
  }
  const style = getComputedStyle(plot);
  const state = [plot.clientWidth, style.getPropertyValue("--w-ink"), json].join();
  if (!plot.clientWidth || json !== plot.dataset.figure || drawn.get(plot)?.state === state) return;
  if (drawn.get(plot)?.plotly !== plotly) erase(plot);
  drawn.set(plot, { state, plotly });
  // Only a designer's figure has a config.
  const { data, layout, frames, config, ownLook } = themed(json, style);
  const template = ownLook ? layout.template : bookTemplate(layout.template, plot, config ? figureLook : chartLook);
  const size = { width: Math.min(layout.width ?? Infinity, plot.clientWidth), height: plot.clientHeight };
  const maps = globalThis.witless?.maps && { topojsonURL: globalThis.witless.maps };
  plotly.react(plot.firstElementChild ?? plot.appendChild(document.createElement("div")), {
    data,
    frames,
    // A template doubles plotly's work on defaults, and the book's own charts have only one pair of axes.
    layout: config || layout.xaxis2 || layout.yaxis2 ? { ...layout, ...size, template } : over(template.layout, { ...layout, ...size }),
    config: config ? { displaylogo: false, showSendToCloud: false, ...maps, ...config } : { displayModeBar: false, showAxisDragHandles: false },
  });
}

// Returns a function that draws whatever has changed under `root`, and resolves when it has.
// `loadPlotly(whole)` fetches plotly.js.
export function watchCharts(root, loadPlotly, signal) {
  const sizes = new ResizeObserver(() => requestAnimationFrame(draw));
  const watched = new Set();

  function draw() {
    for (const plot of watched) {
      if (plot.isConnected && !signal?.aborted) continue;
      watched.delete(plot);
      sizes.unobserve(plot);
      erase(plot);
    }
    for (const plot of signal?.aborted ? [] : root.querySelectorAll(".w-plot")) {
      if (!watched.has(plot)) sizes.observe(plot);
      watched.add(plot);
    }
    return Promise.all([...watched].map((plot) => drawPlot(plot, loadPlotly)));
  }

  const themes = new MutationObserver(draw);
  themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  themes.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  signal?.addEventListener("abort", () => (themes.disconnect(), draw()));
  draw();
  return draw;
}

export function loadScript(src) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${src.split("/").pop()} could not be fetched`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}
