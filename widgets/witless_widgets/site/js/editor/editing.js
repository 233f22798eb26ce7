// Offers to edit a chapter's code. The editor itself is fetched when it is first wanted.

import { loadScript } from "../../../kit/js/charts.js";
import { keptKeys } from "../../../kit/js/storage.js";
import { element } from "../page/elements.js";

export const EDITS = "edited-code#";
const NOT_FETCHED = "The editor could not be fetched. Check the connection, and try again.";

// `settled` resolves once the page is live.
export function offerEditing(page, loadPlotly, settled) {
  const { code, chapter } = document.querySelector("main").dataset;
  if (!code || location.protocol === "file:") return;
  let loading;

  async function load() {
    const folder = page.root + page.folders.scripts;
    const sheet = element("link", { rel: "stylesheet", href: `${folder}editor.css` });
    const styled = new Promise((onload, onerror) => document.head.append(Object.assign(sheet, { onload, onerror })));
    const [cells] = await Promise.all([fetch(page.root + code).then((reply) => reply.json()), loadScript(`${folder}editor.js`), styled]);
    return globalThis.witless.makeEditors(page, cells, loadPlotly);
  }

  const editors = () => (loading ??= load().catch(() => (loading = undefined)));

  async function open(place, focus) {
    place.querySelector(".cell-failure")?.remove();
    const loaded = await editors();
    if (loaded) loaded.open(place, focus);
    else place.append(element("p", { className: "cell-failure", role: "alert" }, NOT_FETCHED));
    // A fold at the foot of the screen opens out of sight. A reader who has scrolled on is left alone.
    const { top } = place.getBoundingClientRect();
    if (top > 0 && top < innerHeight) place.scrollIntoView({ block: "nearest" });
  }

  for (const fold of document.querySelectorAll("details.code")) {
    fold.ontoggle = () => fold.open && open(fold);
    if (fold.open) open(fold);
  }
  for (const place of document.querySelectorAll(".shown-code[data-editable]")) {
    place.append(element("button", { type: "button", className: "edit-code", onclick: () => open(place, true) }, "Edit and run"));
  }
  if (keptKeys().includes(EDITS + chapter)) settled.then(editors);
}
