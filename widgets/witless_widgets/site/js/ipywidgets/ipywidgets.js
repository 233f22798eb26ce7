// Ordinary ipywidgets on the site: drawn from the build's saved state, then tied to the browser's Python.

import * as base from "@jupyter-widgets/base";
import { base64ToBuffer, bufferToBase64, ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import { Widget } from "@lumino/widgets";
import { loadScript } from "../../../kit/js/charts.js";
import { adaptFigureWidgets } from "./figure-widgets.js";
import { markFormulas } from "../maths/placeholders.js";
import * as output from "./output-widget.js";
import "./anywidget-timeout.js";
import "./ipywidgets.css";

class Comm {
  target_name = "jupyter.widget";
  #heard = [];

  constructor(id, python) {
    Object.assign(this, { comm_id: id, python });
  }

  send(data, callbacks, _metadata, buffers = []) {
    const msg_id = base.uuid();
    const bytesOf = (view) => view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength);
    const encoded = buffers.map((each) => bufferToBase64(each.buffer ? bytesOf(each) : each));
    // A model holds back its next change until it hears that Python is idle.
    const idle = () => callbacks?.iopub?.status?.({ content: { execution_state: "idle" }, parent_header: { msg_id } });
    this.python.send({ type: "comm", id: this.comm_id, data, buffers: encoded }).then(idle, () => {});
    return msg_id;
  }

  on_msg(listener) {
    this.hear = listener;
    this.#heard.splice(0).forEach(listener);
  }

  hear(message) {
    this.#heard.push(message);
  }

  on_close(listener) {
    this.closed = listener;
  }

  close() {}
}

class Manager extends ManagerBase {
  comms = new Map();
  #views = new Map();
  #anywidget;
  // Where the controls look for a typesetter.
  _rendermime = { latexTypesetter: { typeset: markFormulas } };

  constructor(saved, python, outputs, folder) {
    super();
    Object.assign(this, { saved, python, outputs, folder });
  }

  #comm(id) {
    if (!this.comms.has(id)) this.comms.set(id, new Comm(id, this.python));
    return this.comms.get(id);
  }

  async _create_comm(_target, id) {
    return this.#comm(id);
  }

  async _get_comm_info() {
    return {};
  }

  // A model made from saved state would otherwise have no comm.
  new_model(options, state) {
    return super.new_model({ comm: this.#comm(options.model_id), ...options }, state);
  }

  // anywidget's script hands its classes to a module loader, so it is shown one for a moment.
  #loadAnywidget() {
    return (this.#anywidget ??= new Promise((resolve, reject) => {
      globalThis.define = (_needs, make) => (delete globalThis.define, resolve(make(base)));
      loadScript(`${this.folder}anywidget.js`).catch(reject);
    }));
  }

  async loadClass(name, module) {
    const known = { "@jupyter-widgets/base": base, "@jupyter-widgets/controls": controls, "@jupyter-widgets/output": output };
    return (module === "anywidget" ? await this.#loadAnywidget() : known[module])[name];
  }

  // Draws the widget that `place` names. One that has been closed leaves nothing, as in a notebook.
  async draw(place, signal) {
    if (!this.has_model(place.dataset.model)) return;
    const view = await this.create_view(await this.get_model(place.dataset.model));
    if (!place.isConnected) return view.remove();
    this.#views.set(place, { view, signal });
    signal?.addEventListener("abort", () => (this.#views.delete(place), view.remove()));
    Widget.attach(view.luminoWidget, place);
  }

  // Only what differs from the build is news. The rest would undo what the reader has done since.
  async #catchUp(now) {
    let redraw = false;
    for (const [id, model] of Object.entries(now.state)) {
      const before = this.saved.state[id];
      const differs = ([key, value]) => JSON.stringify(before?.state[key]) !== JSON.stringify(value);
      const changed = Object.entries(model.state).filter(differs);
      const sameBuffers = JSON.stringify(before?.buffers) === JSON.stringify(model.buffers);
      // Buffers are put back into the state by their paths, so they go with all of it or not at all.
      if (!model.buffers) model.state = Object.fromEntries(changed);
      else if (sameBuffers && !changed.length) delete now.state[id];
      // An anywidget, such as a FigureWidget, may read its state only once.
      redraw ||= model.model_module === "anywidget" && (changed.length > 0 || !sameBuffers);
    }
    await this.set_state(now);
    if (!redraw) return;
    for (const [place, { view, signal }] of [...this.#views]) {
      if (!place.parentElement?.matches(".output")) continue;
      // A FigureWidget's removed view goes on listening, and throws. One that is only detached does no harm.
      Widget.detach(view.luminoWidget);
      await this.draw(place, signal);
    }
  }

  receive({ type, id, data, buffers }) {
    if (type === "states") return this.#catchUp(data);
    const comm = this.#comm(id);
    const views = buffers.map((each) => new DataView(base64ToBuffer(each)));
    const message = { content: { comm_id: id, data }, buffers: views, metadata: { version: base.PROTOCOL_VERSION }, parent_header: {} };
    if (type === "comm_close") comm.closed?.(message);
    else if (type === "comm_open") this.handle_comm_open(comm, message);
    else if (data.method !== "echo_update") comm.hear(message);
  }
}

// A slider comes with no accessible name.
function nameSliders() {
  for (const handle of document.querySelectorAll(".noUi-handle:not([aria-label])")) {
    handle.ariaLabel = handle.closest(".widget-slider")?.querySelector(".widget-label")?.textContent || "Slider";
  }
}

globalThis.witless.manageWidgets = async (saved, python, outputs, folder) => {
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${folder}ipywidgets.css` }));
  new MutationObserver(nameSliders).observe(document.querySelector("article"), { childList: true, subtree: true });
  adaptFigureWidgets();
  const manager = new Manager(saved, python, outputs, folder);
  await manager.set_state(structuredClone(saved));
  return manager;
};
