// Gives each plotly FigureWidget the book's colours, and keeps it as wide as its place. Left alone, it measures
// that place only once, even inside a closed tab. The site and Voilà both use this.

import { bookTemplate } from "../../../kit/js/charts.js";

// The plot's background in plotly's default template. A figure with another template keeps it.
const DEFAULT_BACKGROUND = "#E5ECF6";

// Each FigureWidget brings a plotly.js, which it lets out only as the global `Plotly`. So do the book's own charts.
function recordPlotlys() {
  const all = [globalThis.Plotly];
  Object.defineProperty(globalThis, "Plotly", { get: () => all.at(-1), set: (each) => all.push(each) });
  return async () => {
    const ours = await Promise.all(Object.values(globalThis.witlessPlotly ?? {}));
    return all.findLast((each) => !ours.includes(each));
  };
}

function adapt(figure, plotly) {
  const { template } = figure.layout;
  const hasOwnLook = template && template.layout?.plot_bgcolor !== DEFAULT_BACKGROUND;
  let drawn;

  function redraw() {
    // A figure that has been closed has no layout.
    if (!figure.layout) {
      for (const observer of observers) observer.disconnect();
      return;
    }
    const state = [figure.clientWidth, document.documentElement.dataset.theme].join();
    if (!figure.clientWidth || state === drawn) return;
    drawn = state;
    // Unlike `relayout`, `react` does not report the colours to Python as the reader's edit.
    if (!hasOwnLook) plotly.react(figure, figure.data, { ...figure.layout, template: bookTemplate(template, figure) });
    if (!figure.layout.width) plotly.Plots.resize(figure);
  }

  const observers = [new ResizeObserver(() => requestAnimationFrame(redraw)), new MutationObserver(redraw)];
  observers[0].observe(figure);
  observers[1].observe(document.documentElement, { attributeFilter: ["data-theme"] });
}

let watching = false;

export function adaptFigureWidgets() {
  if (watching) return;
  watching = true;
  const widgetsPlotly = recordPlotlys();
  document.addEventListener("plotlywidget-after-render", async ({ detail }) =>
    adapt(detail.element, await widgetsPlotly()),
  );
}
