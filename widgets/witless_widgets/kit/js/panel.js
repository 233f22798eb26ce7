// The page's side of a panel's conversation with Python. One request is out at a time, and a control's
// waiting value is replaced by its newer one, so that a dragged slider never queues stale work.

import { watchCharts } from "./charts.js";
import { listen } from "./inputs.js";
import { morph } from "./morph.js";
import { keep, onKept, recall } from "./storage.js";

const NOT_KEPT = "This browser's storage is full or switched off, so this will be lost when you leave the page.";
const FOCUSABLE = "button:not(:disabled), [data-do][tabindex], input, select";

function saveFile({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

function addressOf(panel) {
  const twins = [...document.querySelectorAll(`[data-widget="${panel.dataset.widget}"]`)];
  return `#w-${panel.dataset.widget}-${Math.max(twins.indexOf(panel), 0) + 1}-`;
}

// The link's text, if it is meant for this panel. The first panel answers for a link that names none.
function linkFor(panel) {
  const { hash } = location;
  if (hash.startsWith(addressOf(panel))) return hash.slice(addressOf(panel).length);
  const panels = [...document.querySelectorAll("[data-widget]")];
  const stray = globalThis.witless?.complete && !panels.some((each) => hash.startsWith(addressOf(each)));
  return hash.startsWith("#w-") && stray && panels[0] === panel ? "" : null;
}

// `host` holds the panel's first view. `ask(events)` resolves to Python's reply.
export function mountPanel(host, { ask, loadPlotly, signal }) {
  const drawCharts = watchCharts(host, loadPlotly, signal);
  const panel = host.querySelector("[data-widget]");
  if (!panel) return Promise.resolve();
  const add = (className) => {
    const line = Object.assign(document.createElement("div"), { className, role: "status" });
    return host.appendChild(line);
  };
  const [voice, aside] = [add("w-hidden"), add("witless w-aside")];
  const storageKey = panel.dataset.storage;
  let waiting = [];
  let asking = false;
  let alarm;

  function show(html) {
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
    const focused = panel.contains(document.activeElement);
    morph(panel, fresh, (input) => waiting.some(({ source }) => source === input));
    if (focused && (!panel.contains(document.activeElement) || document.activeElement.disabled)) {
      const place = panel.querySelector("[data-focus]") ?? panel.querySelector(".w-body");
      (place.matches(FOCUSABLE) ? place : place.querySelector(FOCUSABLE))?.focus({ preventScroll: true });
    }
    drawCharts();
  }

  async function share(text) {
    const value = location.href.split("#")[0] + addressOf(panel) + text;
    const copied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    const box = Object.assign(document.createElement("input"), { value, readOnly: true, ariaLabel: "Link" });
    box.onfocus = () => box.select();
    aside.replaceChildren(copied ? "Link copied." : "Copy this link:", box);
    aside.scrollIntoView({ block: "nearest" });
  }

  function obey(reply) {
    if (reply.html) show(reply.html);
    // A new element is announced even when its words are those of the last.
    if (reply.say) voice.replaceChildren(Object.assign(document.createElement("p"), { textContent: reply.say }));
    if (reply.download) saveFile(reply.download);
    if (reply.link) share(reply.link);
    for (const [key, text] of Object.entries(reply.store)) {
      if (!keep(key, text, host)) aside.textContent = NOT_KEPT;
    }
    if (reply.wake === null) alarm = clearTimeout(alarm);
    else alarm ??= setTimeout(() => ((alarm = undefined), emit({ type: "wake" }, host)), reply.wake);
    return reply.busy;
  }

  async function converse() {
    asking = true;
    host.ariaBusy = "true";
    let busy = false;
    try {
      while (waiting.length && !signal?.aborted) {
        const events = waiting.map(({ event }) => event);
        waiting = [];
        busy = obey(await ask(events, (text) => (aside.textContent = text)));
      }
    } catch (error) {
      aside.textContent = error.message;
    }
    asking = host.inert = false;
    host.ariaBusy = String(busy);
  }

  function emit(event, source) {
    if (event.type !== "wake") aside.replaceChildren();
    if (source) waiting = waiting.filter((each) => each.source !== source);
    waiting.push({ event, source });
    if (!asking) converse();
  }

  function followLink(send) {
    const text = linkFor(panel);
    if (text === null) return;
    send({ type: "link", text });
    panel.scrollIntoView();
  }

  listen(host, emit, signal);
  addEventListener("hashchange", () => followLink(emit), { signal });
  onKept((key, text, author) => {
    if (author === host) return;
    if (key === "rules") emit({ type: "rules", text });
    else if (key === storageKey && text) emit({ type: "stored", text });
  }, signal);

  const greet = (event) => waiting.push({ event });
  greet({ type: "hello" });
  greet({ type: "rules", text: recall("rules") });
  if (storageKey && recall(storageKey)) greet({ type: "stored", text: recall(storageKey) });
  followLink(greet);
  // The first view is not what this reader will get, so a click on it would land on something else.
  host.inert = waiting.length > 2;
  return converse();
}
