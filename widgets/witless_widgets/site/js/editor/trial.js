// A Python for edited code, apart from the one that answers the page's widgets. A static host cannot
// interrupt a worker, so Stop ends this one, and the next run starts another.

import { loadScript } from "../../../kit/js/charts.js";
import { rulesInForce } from "../text/house-rules.js";
import { Outputs } from "../page/outputs.js";
import { Python } from "../page/python.js";

export class Stopped extends Error {}

export class Trial {
  rules = rulesInForce();
  // How many messages Python has yet to answer.
  owed = 0;
  isUp = false;
  // Hears which cell is running, and what it has shown so far.
  onProgress = () => {};
  #python;
  #ending = new AbortController();
  #widgets;
  #heard = Promise.resolve();

  constructor(page, { folder }, loadPlotly, onChange) {
    Object.assign(this, { page, onChange });
    this.#python = new Python({ ...page, folder, cells: [], imports: [], rulesInForce: this.rules }, "editor");
    this.#python.started.then(() => (this.isUp = true), () => {});
    this.#python.failed.then((error) => this.stop(error));
    this.outputs = new Outputs(page, this, loadPlotly);
    this.#python.onNews((news) => {
      if (["running", "shown"].includes(news.type)) this.onProgress(news);
      else this.#heard = this.#heard.then(async () => (await this.#manager()).receive(news)).catch(console.error);
    });
  }

  get ended() {
    return this.#ending.signal;
  }

  // The manager of ordinary ipywidgets, which only a book that has some can import.
  #manager() {
    const load = async () => {
      const folder = this.page.root + this.page.folders.ipywidgets;
      if (!globalThis.witless.manageWidgets) await loadScript(`${folder}ipywidgets.js`);
      const manager = await globalThis.witless.manageWidgets({ version_major: 2, state: {} }, this, this.outputs, folder);
      this.outputs.drawWidget = (place, signal) => manager.draw(place, signal);
      return manager;
    };
    return (this.#widgets ??= load());
  }

  async send(message) {
    const answered = new AbortController();
    this.owed++;
    this.onChange();
    try {
      return await new Promise((resolve, reject) => {
        const stop = () => reject(this.ended.reason);
        this.ended.addEventListener("abort", stop, { signal: answered.signal });
        if (this.ended.aborted) stop();
        this.#python.send(message).then(resolve, reject);
      });
    } finally {
      answered.abort();
      this.owed--;
      this.onChange();
    }
  }

  // Puts a run's results in `place`, and brings them to life until `signal` aborts.
  async show(place, markup, signal) {
    await this.#heard;
    place.replaceChildren(this.outputs.parse(markup));
    this.outputs.wake(place, signal).catch(console.error);
  }

  // Whatever is waiting for Python is rejected with `reason`.
  stop(reason = new Stopped()) {
    this.#python.stop();
    this.#ending.abort(reason);
    this.onChange();
  }
}
