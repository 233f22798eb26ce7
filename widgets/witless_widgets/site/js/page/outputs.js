// What cells show: brings their markup to life, and takes Python's word when a cell fails or shows something new.

import { watchCharts } from "../../../kit/js/charts.js";
import { withLinks } from "../../../kit/js/marks.js";
import { mountPanel } from "../../../kit/js/panel.js";
import { element } from "./elements.js";
import { Crash } from "./python.js";

export class Outputs {
  // Draws an ordinary widget in its place. It is set once their script has loaded.
  drawWidget = null;
  #awake = new WeakSet();

  constructor(page, python, loadPlotly) {
    Object.assign(this, { page, python, loadPlotly });
  }

  // Markup from Python as nodes. Its scripts run once they are in the page.
  parse(markup) {
    return document.createRange().createContextualFragment(withLinks(markup, this.page.rulings));
  }

  #fresh(root, selector) {
    const found = [...root.querySelectorAll(selector)].filter((each) => !this.#awake.has(each));
    for (const each of found) this.#awake.add(each);
    return found;
  }

  // Resolves when all that is new under `root` is drawn, and its panels have had their first answers.
  wake(root, signal) {
    for (const exhibit of this.#fresh(root, ":is(.output, .output-part) > :is(.witless, .shown)")) {
      watchCharts(exhibit, this.loadPlotly, signal);
    }
    const panels = this.python ? this.#fresh(root, "[data-panel]").map((host) => this.#mount(host, signal)) : [];
    const widgets = this.drawWidget ? this.#fresh(root, "[data-model]").map((place) => this.drawWidget(place, signal)) : [];
    return Promise.all([...panels, ...widgets]);
  }

  #mount(host, signal) {
    const ask = async (events) => {
      const reply = await this.python.send({ type: "ask", panel: host.dataset.panel, events }).catch((error) => {
        if (error instanceof Crash) throw new Crash("Python has crashed. Reload the page to carry on.");
        throw new Error("This shows its first example only, because Python could not start.");
      });
      if (!reply) throw new Error("This shows its first example only, because its cell did not run.");
      reply.html &&= withLinks(reply.html, this.page.rulings);
      return reply;
    };
    return mountPanel(host, { ask, loadPlotly: this.loadPlotly, signal });
  }

  // A cell that showed nothing has no place yet. It gets one by its code, or else as near as can be told.
  #placeOf(number) {
    const own = document.querySelector(`.output[data-cell="${number}"]`);
    if (own) return own;
    const place = element("div", { className: "output" });
    const next = [...document.querySelectorAll("[data-cell]")].find((each) => each.dataset.cell >= number);
    if (next) next.before(place);
    else document.querySelector("article").append(place);
    place.dataset.cell = number;
    return place;
  }

  fail(number, cause) {
    const place = this.#placeOf(number);
    const sequel = place.childElementCount ? " What it shows here is from when the book was built." : "";
    const textContent = `A cell could not run in this browser: ${cause.replace(/\.$/, "")}.${sequel}`;
    for (const widget of place.querySelectorAll("[data-model]")) widget.inert = true;
    place.prepend(element("p", { className: "cell-failure", role: "alert", textContent }));
  }

  replace(number, markup) {
    const [place, fresh] = [this.#placeOf(number), this.parse(markup)];
    // Panels and widgets speak for themselves, and may hold what the reader has done.
    for (const key of ["panel", "model"]) {
      for (const twin of fresh.querySelectorAll(`[data-${key}]`)) {
        twin.replaceWith(place.querySelector(`:scope > [data-${key}="${twin.dataset[key]}"]`) ?? twin);
      }
    }
    place.replaceChildren(fresh);
    return this.wake(place);
  }
}
