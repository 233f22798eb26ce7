// Draws each `.w-plot` from its `data-figure`, in the colours of the theme in force.

const axis = {
  automargin: true,
  fixedrange: true,
  ticklabelstandoff: 4,
  gridcolor: "var(--w-line)",
  linecolor: "var(--w-line)",
  zerolinecolor: "var(--w-edge)",
  title: { standoff: 8, font: { color: "var(--w-muted)", size: 13 } },
};

const template = JSON.stringify({
  layout: {
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    font: { family: "var(--w-sans)", size: 13, color: "var(--w-ink)" },
    colorway: [1, 2, 3, 4, 5, 6].map((n) => `var(--w-series-${n})`),
    margin: { l: 8, r: 16, t: 16, b: 8 },
    legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", itemclick: false, itemdoubleclick: false },
    hoverlabel: { bgcolor: "var(--w-surface)", font: { color: "var(--w-ink)" }, namelength: -1 },
    barcornerradius: 3,
    dragmode: false,
    xaxis: axis,
    yaxis: axis,
  },
});

const drawn = new WeakMap();

function themed(json, style) {
  return JSON.parse(json, (_, value) => {
    const variable = typeof value === "string" && /^var\((--w-[\w-]+)\)$/.exec(value);
    return variable ? style.getPropertyValue(variable[1]).trim() : value;
  });
}

function drawPlot(plotly, plot) {
  const style = getComputedStyle(plot);
  const state = [plot.clientWidth, style.getPropertyValue("--w-ink"), plot.dataset.figure].join();
  if (!plot.clientWidth || drawn.get(plot) === state) return;
  drawn.set(plot, state);
  const { data, layout } = themed(plot.dataset.figure, style);
  const size = { width: plot.clientWidth, height: plot.clientHeight };
  const canvas = plot.firstElementChild ?? plot.appendChild(document.createElement("div"));
  plotly.react(canvas, data, { ...layout, ...size, template: themed(template, style) }, { displayModeBar: false });
}

// Returns a function that draws whatever has changed under `root`. `loadPlotly` is called once a page.
export function watchCharts(root, loadPlotly, signal) {
  const sizes = new ResizeObserver(() => requestAnimationFrame(draw));
  const watched = new Set();

  async function draw() {
    if (!root.querySelector(".w-plot")) return;
    const plotly = await (globalThis.witlessPlotly ??= loadPlotly().catch(() => null));
    for (const plot of watched) {
      if (plot.isConnected) continue;
      watched.delete(plot);
      sizes.unobserve(plot);
    }
    for (const plot of root.querySelectorAll(".w-plot")) {
      if (!plotly) {
        plot.closest(".w-chart").classList.add("w-undrawn");
        plot.parentElement.querySelector("details")?.setAttribute("open", "");
        continue;
      }
      if (!watched.has(plot)) sizes.observe(plot);
      watched.add(plot);
      drawPlot(plotly, plot);
    }
  }

  const themes = new MutationObserver(draw);
  themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  themes.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  signal?.addEventListener("abort", () => [themes, sizes].forEach((observer) => observer.disconnect()));
  draw();
  return draw;
}

export function loadScript(src) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${src.split("/").pop()} could not be fetched`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}
