// Ordinary ipywidgets on the site: drawn from the build's saved state, then tied to the browser's Python.

import * as base from "@jupyter-widgets/base";
import { base64ToBuffer, bufferToBase64, ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import { Widget } from "@lumino/widgets";
import { loadScript } from "../../kit/js/charts.js";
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
    const encoded = buffers.map((each) => bufferToBase64(each.buffer ?? each));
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
  #anywidget;

  constructor(saved, python, runtime) {
    super();
    Object.assign(this, { saved, python, runtime });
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
      loadScript(`${this.runtime}anywidget.js`).catch(reject);
    }));
  }

  async loadClass(name, module) {
    const known = { "@jupyter-widgets/base": base, "@jupyter-widgets/controls": controls };
    return (module === "anywidget" ? await this.#loadAnywidget() : known[module])[name];
  }

  // Only what differs from the build is news. The rest would undo what the reader has done since.
  #catchUp(now) {
    for (const [id, model] of Object.entries(now.state)) {
      const before = this.saved.state[id]?.state ?? {};
      const differs = ([key, value]) => JSON.stringify(before[key]) !== JSON.stringify(value);
      model.state = Object.fromEntries(Object.entries(model.state).filter(differs));
    }
    return this.set_state(now);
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
function nameSliders(root) {
  for (const handle of root.querySelectorAll(".noUi-handle:not([aria-label])")) {
    handle.ariaLabel = handle.closest(".widget-slider")?.querySelector(".widget-label")?.textContent || "Slider";
  }
}

globalThis.witless.drawWidgets = async (saved, python, runtime) => {
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${runtime}ipywidgets.css` }));
  const manager = new Manager(saved, python, runtime);
  await manager.set_state(structuredClone(saved));
  for (const place of document.querySelectorAll("[data-model]")) {
    new MutationObserver(() => nameSliders(place)).observe(place, { childList: true, subtree: true });
    const view = await manager.create_view(await manager.get_model(place.dataset.model));
    Widget.attach(view.luminoWidget, place);
  }
  let inTurn = Promise.resolve();
  python.onComm((message) => (inTurn = inTurn.then(() => manager.receive(message)).catch(console.error)));
};
