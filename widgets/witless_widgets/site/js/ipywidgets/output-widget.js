// The Output widget. Python does the capturing, and sends each output as finished markup.

import { DOMWidgetModel, DOMWidgetView } from "@jupyter-widgets/base";

export class OutputModel extends DOMWidgetModel {}

export class OutputView extends DOMWidgetView {
  render() {
    this.el.classList.add("jupyter-widgets", "widget-output");
    this.parts = [];
    this.listenTo(this.model, "change:outputs", this.show);
    // A widget can be drawn only into a place that is on the page.
    this.displayed.then(() => this.show());
  }

  // Outputs that have not changed stay as they are, with whatever the reader has done in them.
  show() {
    const { outputs } = this.model.widget_manager;
    const wanted = this.model.get("outputs") ?? [];
    const changed = this.parts.findIndex(({ markup }, turn) => markup !== wanted[turn]);
    if (changed >= 0) this.drop(this.parts.splice(changed));
    for (const markup of wanted.slice(this.parts.length)) {
      const node = Object.assign(document.createElement("div"), { className: "output-part" });
      const life = new AbortController();
      this.parts.push({ markup, node, life });
      this.el.appendChild(node).append(outputs.parse(markup));
      outputs.wake(node, life.signal);
    }
  }

  drop(parts) {
    for (const { node, life } of parts) {
      life.abort();
      node.remove();
    }
  }

  remove() {
    this.drop(this.parts ?? []);
    return super.remove();
  }
}
