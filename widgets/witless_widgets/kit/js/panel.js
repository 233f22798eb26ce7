// The page's side of a panel's conversation with Python. One request is out at a time, and a control's
// waiting value is replaced by its newer one, so that a dragged slider never queues stale work. A press
// goes alone, and only if what was pressed is still there when its turn comes. Until Python has answered
// an event, it is in the panel's journal, and so outlives the page.

import { backupFile, saveFile, warnWhileUnsaved } from "./backup-file.js";
import { watchCharts } from "./charts.js";
import { Drafts } from "./drafts.js";
import { listen } from "./inputs.js";
import { Journal } from "./journal.js";
import { changesContents, Kept } from "./kept.js";
import { morph } from "./morph.js";
import { guardDrawing, markUnseen, refuseUnseen, steadily } from "./presses.js";
import { removePrivatePartsOnLeaving } from "./private-parts.js";
import { replayOtherPages } from "./replay.js";
import { onKept } from "./storage.js";

const NOT_REPLAYED = "Your last step before you left this page could not be taken.";
const OVERTAKEN = "This had changed in another tab. It is now up to date, and your last step was not taken.";
const PENDING = "Opening your own rules and saved work…";
const NOT_YOURS = "This is the book's own example, without your house rules or saved work.";
// The site's bar covers this much of the screen.
const BAR_HEIGHT = 52;
const FOCUSABLE = "button:not(:disabled), [data-do][tabindex], input, select";

const byReader = ({ event }) => ["set", "do", "file"].includes(event.type);

// What a reader's edited code shows is no part of the book: it has no address, and moves no other panel's.
const bookPanels = () => [...document.querySelectorAll("[data-widget]:not(.trial *)")];

function addressOf(panel) {
  if (panel.closest(".trial")) return "#trial-";
  const twins = bookPanels().filter(({ dataset }) => dataset.widget === panel.dataset.widget);
  return `#w-${panel.dataset.widget}-${Math.max(twins.indexOf(panel), 0) + 1}-`;
}

// The link's text, if it is meant for this panel. The first panel answers for a link that names none.
function linkFor(panel) {
  const { hash } = location;
  if (hash.startsWith(addressOf(panel))) return hash.slice(addressOf(panel).length);
  const panels = bookPanels();
  const stray = globalThis.witless?.complete && !panels.some((each) => hash.startsWith(addressOf(each)));
  return hash.startsWith("#w-") && stray && panels[0] === panel ? "" : null;
}

function setAddress(panel, link) {
  if (!location.hash.startsWith(addressOf(panel))) return;
  try {
    history.replaceState(history.state, "", location.href.split("#")[0] + (link && addressOf(panel) + link));
  } catch {
    // Safari limits how often this may be done. The next change brings the address up to date.
  }
}

// A name for the panel that a reload of its page will give again.
function nameOf(panel) {
  const name = ({ dataset }) => dataset.tab ?? dataset.widget;
  const twins = bookPanels().filter((each) => name(each) === name(panel));
  return `${name(panel)}-${twins.indexOf(panel)}`;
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
  // A designer who runs a cell again in JupyterLab wants a fresh widget.
  const lasts = !host.closest(".jp-Notebook:not(.w-app)");
  const kept = new Kept(panel.dataset, nameOf(panel), lasts);
  const drafts = new Drafts(host, nameOf(panel), lasts, signal);
  const journal = new Journal(nameOf(panel), kept, lasts);
  const holdsWork = ["storage", "shared", "editsRules"].some((name) => name in panel.dataset);
  const follows = !("ownRules" in panel.dataset);
  let sent = [];
  let waiting = [];
  let lent = null;
  let broken = false;
  let asking = false;
  let refusedAt = -1;
  let alarm;

  // Style sheets read the screens of the panel and its guest here. With :has(), each change would restyle every panel.
  function noteScreens() {
    host.dataset.screens = [...panel.querySelectorAll("[data-screen]")].map(({ dataset }) => dataset.screen).join(" ");
  }

  function show(html) {
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
    const focused = panel.contains(document.activeElement);
    const around = [];
    for (let box = document.activeElement; focused && box !== panel; box = box.parentElement) around.push(box);
    morph(panel, fresh, (input) => drafts.protects(input) || waiting.some(({ field }) => field === input));
    noteScreens();
    if (focused && (!panel.contains(document.activeElement) || document.activeElement.disabled)) {
      const nearby = around.find((box) => box.isConnected && box.querySelector(FOCUSABLE));
      const place = panel.querySelector("[data-focus]") ?? nearby ?? panel.querySelector(".w-body");
      const next = place.matches(`${FOCUSABLE}, [tabindex]`) ? place : place.querySelector(FOCUSABLE);
      next?.focus({ preventScroll: true });
      // Enter in a box presses its form's button.
      const box = next?.matches("[type=text], [type=number], select");
      const pressable = box ? next.form?.querySelector("button[type=submit]") : next;
      if (pressable) markUnseen(pressable);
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

  function drop(unwanted) {
    const dropped = waiting.filter(unwanted);
    waiting = waiting.filter((each) => !dropped.includes(each));
    for (const { answered } of dropped) answered?.();
    return dropped.length;
  }

  // A box must show what Python holds, and no press may act on the value that the reader meant to change.
  function takeBack(entries) {
    for (const { field } of entries) {
      const typed = field.matches("[type=text], [type=number], textarea");
      if (typed && !waiting.some((each) => each.field === field)) field.value = field.defaultValue;
    }
    refusedAt = performance.now();
    drop(({ pressed }) => pressed);
  }

  function writeJournal() {
    const unanswered = [...sent, ...waiting, typed()].filter((each) => each?.journalled);
    if (!broken) journal.write(unanswered.map(({ event, pressed }) => ({ event, pressed })));
    host.toggleAttribute("data-replaying", unanswered.some(({ replayed }) => replayed));
  }

  function obey(reply, batch) {
    if (!kept.write(reply)) {
      if (batch.some(byReader)) aside.textContent = OVERTAKEN;
      return reply.busy;
    }
    const entries = batch.filter(({ field }) => field);
    const onlyEntries = entries.length && batch.every(({ field, event }) => field || event.type === "wake");
    const look = (button) => [button.isConnected, button.disabled, button.dataset.do, batch[0].button && button.textContent].join();
    const looks = new Map(waiting.map(({ button }) => [button, button && look(button)]));
    if (!reply.refused) batch[0].accepted?.();
    const screen = () => panel.querySelector("[data-screen]")?.dataset.screen;
    const before = screen();
    const wanted = () => [...panel.querySelectorAll("[data-in-view]")];
    const seen = new Map(wanted().map((each) => [each, each.dataset.inView]));
    // A new element is announced even when its words are those of the last.
    const say = () => reply.say && voice.replaceChildren(Object.assign(document.createElement("p"), { textContent: reply.say }));
    // Both changes share one layout.
    if (reply.html) steadily(() => (guardDrawing(panel, () => show(reply.html), onlyEntries), say()));
    else say();
    if (screen() !== before && batch.some(byReader) && panel.getBoundingClientRect().top < 0) {
      panel.scrollIntoView({ behavior: "instant" });
    }
    for (const each of batch[0].button || batch[0].event.type === "file" ? wanted() : []) {
      if (seen.get(each) === each.dataset.inView) continue;
      const fits = each.offsetHeight < innerHeight - BAR_HEIGHT;
      each.scrollIntoView({ block: fits ? "nearest" : "start", behavior: "instant" });
    }
    drafts.fill();
    if (reply.refused && (entries.length || batch[0].replayed)) takeBack(entries);
    if (!onlyEntries) drop(({ button }) => button && look(button) !== looks.get(button));
    if ((reply.download || reply.backup) && !batch[0].replayed) saveFile(reply.download ?? backupFile());
    if (reply.link && !batch[0].replayed) share(reply.link);
    if ("address" in reply) setAddress(panel, reply.address);
    if (reply.wake === null) alarm = clearTimeout(alarm);
    else alarm ??= setTimeout(() => ((alarm = undefined), emit({ event: { type: "wake" } })), reply.wake);
    return reply.busy;
  }

  // A friend's link to another panel lends its rules to the examples and exercises around it.
  function lentRules() {
    const lender = follows && !holdsWork && bookPanels().find((each) => each !== panel && "linkRules" in each.dataset);
    const [before, text] = [lent, lender ? lender.dataset.linkRules : null];
    lent = text;
    return text === before ? [] : [{ type: "lent", text }];
  }

  // A press from an earlier visit counts only if its button is there again.
  function findButtonAgain(item) {
    const pressable = [...panel.querySelectorAll("[data-do]:not(:disabled, [aria-disabled=true])")];
    const found = pressable.find(({ dataset }) => dataset.do === item.pressed);
    if (found?.matches("form")) item.accepted = drafts.sending(found);
    if (!found && drop(({ pressed, replayed }) => pressed && replayed)) aside.textContent = NOT_REPLAYED;
  }

  function nextBatch() {
    const news = [...kept.news(), ...lentRules()];
    // What is waiting was done to a view that had fallen behind.
    if (news.some(changesContents) && drop(byReader)) aside.textContent = OVERTAKEN;
    if (news.length) return news.map((event) => ({ event }));
    if (waiting[0]?.replayed && waiting[0].pressed) findButtonAgain(waiting[0]);
    const press = waiting.findIndex(({ pressed }) => pressed);
    return waiting.splice(0, press < 0 ? waiting.length : press || 1);
  }

  async function converse(batch = nextBatch()) {
    if (!batch.length) return;
    asking = true;
    host.ariaBusy = "true";
    let busy = false;
    try {
      for (; batch.length && !signal?.aborted; batch = nextBatch()) {
        // Python starts work while the journal is written.
        const reply = ask(batch.map(({ event }) => event), (text) => (aside.textContent = text));
        sent = batch;
        writeJournal();
        busy = obey(await reply, batch);
        batch[0].answered?.();
        if (waiting.some(({ replayed }) => replayed)) continue;
        delete host.dataset.pending;
        host.inert = false;
      }
      delete host.dataset.pending;
    } catch (error) {
      // The journal stays as it is, for a visit on which Python works. But a replayed step that crashes Python
      // would crash it on every visit, so that journal is emptied.
      const givenUp = error.name === "Crash" && batch[0].replayed;
      broken = !givenUp;
      aside.textContent = givenUp ? `${NOT_REPLAYED} ${error.message}` : error.message;
      if (givenUp) delete host.dataset.pending;
      else if (host.inert) host.dataset.pending = NOT_YOURS;
      batch[0].answered?.();
      drop(() => true);
    }
    sent = [];
    if (!signal?.aborted) writeJournal();
    asking = host.inert = false;
    host.ariaBusy = String(busy);
  }

  function emit(item) {
    if (item.began <= refusedAt) return item.answered?.();
    if (item.event.type === "wake") drop(({ event }) => event.type === "wake");
    else aside.replaceChildren();
    if (item.replaces) drop(({ field }) => field === item.field);
    waiting.push({ ...item, accepted: item.form && drafts.sending(item.form) });
    if (asking) writeJournal();
    else converse();
  }

  function linkEvents() {
    const text = linkFor(panel);
    if (text !== null) panel.scrollIntoView();
    return text === null ? [] : [{ type: "link", text }];
  }

  function followAddress({ oldURL }) {
    // Back has left this panel's link.
    if (!location.hash && oldURL.includes(addressOf(panel))) emit({ event: { type: "do", call: ["kit-leave"] } });
    for (const event of linkEvents()) emit({ event });
  }

  noteScreens();
  // Style sheets read the names of the page's widgets here, so that they need no :has().
  document.documentElement.dataset.widgets = bookPanels().map(({ dataset }) => dataset.widget).join(" ");
  refuseUnseen(host, signal);
  const typed = listen(host, emit, drafts, signal);
  host.addEventListener("input", writeJournal, { signal });
  removePrivatePartsOnLeaving(host, emit, signal);
  addEventListener("hashchange", followAddress, { signal });
  const catchUp = () => asking || converse();
  onKept(catchUp, signal);
  const lenders = new MutationObserver(catchUp);
  lenders.observe(document.body, { subtree: true, attributeFilter: ["data-link-rules"] });
  signal?.addEventListener("abort", () => lenders.disconnect());
  let handedOver = false;
  addEventListener("pagehide", () => (handedOver = holdsWork && journal.handOver()), { signal });
  // Another page may have replayed the journal while this one lay in the Back cache.
  addEventListener("pageshow", () => handedOver && location.reload(), { signal });
  warnWhileUnsaved();

  // The first view is not what this reader will get, so it must not be read or pressed as theirs.
  function holdBack() {
    host.inert = true;
    host.dataset.pending = PENDING;
  }

  function greet() {
    const { entries, overtaken } = journal.take();
    if (overtaken) aside.textContent = NOT_REPLAYED;
    waiting.unshift(...entries.map((entry) => ({ ...entry, journalled: true, replayed: true })));
    const greeting = [{ type: "hello" }, ...kept.news(), ...lentRules(), ...linkEvents()];
    const differs = (event) => changesContents(event) || event.type === "link" || (follows && event.type === "rules");
    if (entries.length || greeting.some(differs)) holdBack();
    return converse(greeting.map((event) => ({ event })));
  }

  const replaying = lasts && replayOtherPages();
  if (!replaying) return greet();
  asking = true;
  holdBack();
  return replaying.then(greet);
}
