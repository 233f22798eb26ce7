// The page that prints the rulebook: the ticked chapters, under the reader's rules, on numbered sheets.

import { watchCharts } from "../../../kit/js/charts.js";
import { onKept } from "../../../kit/js/storage.js";
import { element } from "../page/elements.js";
import { rulesInForce } from "../text/house-rules.js";
import { fitToPaper } from "./fit.js";
import { Sheets } from "./sheets.js";
import { runChapters, Text } from "../text/text.js";

const page = JSON.parse(document.getElementById("witless-page").textContent);
page.root = new URL(page.base, location.href).href;
const orders = document.getElementById("paper-orders");
const [paper, preview] = [document.querySelector(".w-paper"), document.getElementById("paper-preview")];
const [printButton, status] = [orders.querySelector("button"), orders.querySelector("[role=status]")];
const [size, pageRule] = [orders.querySelector("select"), document.head.appendChild(document.createElement("style"))];
const boxes = [...orders.querySelectorAll(".pick input")];

const make = (name, className, ...children) => element(name, { className }, ...children);
const parse = (markup) => Object.assign(document.createElement("template"), { innerHTML: markup }).content;
const breathe = () => new Promise((resolve) => setTimeout(resolve));

// Each has the `rules` that its `body` now shows.
const chapters = [...document.querySelectorAll("template[data-name]")].map(({ dataset, content }) => {
  const body = make("div", "chapter", content);
  body.dataset.name = dataset.name;
  for (const host of body.querySelectorAll(".output > .w-host")) host.parentElement.dataset.text = host.parentElement.dataset.cell;
  return { ...dataset, body, text: new Text(body, { parse }), rules: "" };
});

// The house rules that were last worked out, and a sentence for each.
let described = {};

async function workOut(wanted, rules, signal) {
  const behind = wanted.filter((chapter) => chapter.plan && chapter.rules !== rules);
  for (const chapter of behind) Object.assign(chapter, { rules: null }).text.wait();
  function hear(news) {
    if (news.type === "rules") return (described = { rules, lines: news.lines });
    const index = behind.findIndex((chapter) => chapter.name === news.chapter);
    status.textContent = `Working out chapter ${index + 1} of ${behind.length} under your house rules…`;
    behind[index].text.hear(news);
  }
  if (rules && page.folders.python && (behind.length || described.rules !== rules)) await runChapters(page, behind.map(({ plan }) => plan), rules, { widgets: true, describe: true, hear, signal });
  for (const chapter of behind) Object.assign(chapter, { rules }).text.finish();
}

const termsIn = (some) => new Set(some.flatMap(({ body }) => [...body.querySelectorAll('a[href*="#term-"]:not(.headerlink)')].map(({ hash }) => hash.slice(1))));

// A chapter without what is for the screen, and without the rulings and words of a game that is left out.
function forPaper({ body }, wanted) {
  const copy = body.cloneNode(true);
  const comments = document.createNodeIterator(copy, NodeFilter.SHOW_COMMENT);
  const unwanted = [...copy.querySelectorAll(".cover, .headerlink, details.code, .screen-only, script")];
  for (let comment; (comment = comments.nextNode()); ) {
    if (comment.data.trim() === "not on paper") unwanted.push(comment.parentElement.closest("section"));
  }
  const absent = boxes.flatMap((box) => (!box.checked && box.dataset.rules?.split(" ")) || []);
  if (boxes.some((box) => box.checked && box.dataset.rules)) {
    for (const section of copy.querySelectorAll("section section")) {
      const rulings = [...section.querySelectorAll('tr[id^="rule-"]')];
      if (rulings.length && rulings.every(({ id }) => absent.includes(id.split("-")[1]))) unwanted.push(section);
    }
    const [used, known] = [termsIn(wanted), termsIn(chapters.filter(({ choice }) => boxes.find(({ value }) => value === choice).dataset.rules))];
    for (const term of copy.querySelectorAll(".glossary dt")) {
      if (known.has(term.id) && !used.has(term.id)) unwanted.push(term, term.nextElementSibling);
    }
  }
  for (const each of unwanted) each?.remove();
  for (const words of copy.querySelectorAll("section > p:has(+ .output)")) words.classList.add("lead-in");
  // Nothing on paper can be unfolded.
  for (const fold of copy.querySelectorAll(".w-exhibit details:not([open])")) {
    if (fold.matches(".w-chart > *")) fold.remove();
    else fold.open = true;
  }
  return copy;
}

function titlePage(rules) {
  const games = boxes.filter((box) => box.checked && box.dataset.rules).map(({ value }) => value);
  const lines = (described.lines ?? []).map((line) => make("p", "house", line));
  const house = rules && lines.length ? [make("p", "", "Under these house rules. What they change in the text is highlighted."), ...lines] : [];
  const { title, edition, credit, picture } = orders.dataset;
  const cover = picture && Object.assign(make("img", ""), { src: picture, alt: "" });
  return make("div", "title-page", cover, make("h1", "", title), make("p", "games", [edition, ...games].filter(Boolean).join(" · ")), ...house, make("p", "credit", credit));
}

// `entries` have a `part`, a `title` and a `name`, and `number(entry)` gives their pages.
function contents(entries, number, link) {
  const lines = entries.flatMap((entry, index) => {
    const line = make("a", "", make("span", "", entry.title), make("i", ""), make("span", "page", number(entry)));
    line.href = link(entry);
    return entry.part && entry.part !== entries[index - 1]?.part ? [make("p", "part", entry.part), line] : [line];
  });
  return make("div", "contents", make("h2", "", "Contents"), ...lines);
}

// Pages can be measured only once their fonts and pictures have come.
async function loaded(copies) {
  paper.replaceChildren(make("div", "sheet prose", ...copies));
  paper.getBoundingClientRect();
  await Promise.all([document.fonts.ready, ...[...paper.querySelectorAll("img")].map((picture) => picture.decode().catch(() => {}))]);
}

async function layOut(wanted, rules, signal) {
  const entries = wanted.map((chapter) => ({ ...chapter, copy: forPaper(chapter, wanted) }));
  for (const entry of entries) {
    entry.title = entry.copy.querySelector("h1")?.textContent ?? entry.name;
    entry.isHandout = Boolean(entry.copy.querySelector("[data-paper]"));
  }
  const front = titlePage(rules);
  await loaded([front, ...entries.map(({ copy }) => copy)]);
  signal.throwIfAborted();
  fitToPaper(paper, paper.firstChild.clientWidth);
  paper.replaceChildren();
  const book = new Sheets(paper);
  const unnumbered = book.add(front).slice(0, 1);
  const anchor = ({ name }) => `#paper-${name}`;
  const listing = book.add(contents(entries, () => "", anchor));
  const heads = new Map();
  // A part begins on a new sheet, and a handout shares none.
  const runsOn = (before, after) => before && after && before.part === after.part && !before.isHandout && !after.isHandout;
  for (const [index, entry] of entries.entries()) {
    const [before, heading] = [entries[index - 1], entry.copy.querySelector("h1")];
    const sheets = book.add(entry.copy, runsOn(before, entry), runsOn(entry, entries[index + 1]));
    if (heading && !sheets[0].contains(heading)) sheets.shift();
    entry.page = book.sheets.indexOf(sheets[0]) + 1;
    sheets[0].querySelector(`[data-name="${CSS.escape(entry.name)}"]`).id = anchor(entry).slice(1);
    for (const sheet of sheets) heads.set(sheet, [entry.part, entry.title].filter(Boolean).join(" · "));
    await breathe();
    signal.throwIfAborted();
  }
  listing.flatMap((sheet) => [...sheet.querySelectorAll(".page")]).forEach((place, index) => place.append(entries[index].page));
  book.sheets.forEach((sheet, index) => {
    if (!unnumbered.includes(sheet)) sheet.append(make("div", "folio", make("span", "", heads.get(sheet) ?? ""), make("b", "", index + 1)));
  });
  preview.replaceChildren(contents(entries, (entry) => entry.page, ({ name }) => `${name}.html`));
  await watchCharts(paper, globalThis.witless.loadPlotly, signal)();
  signal.throwIfAborted();
  return book.sheets.length;
}

let work, ordered;

async function follow() {
  const rules = rulesInForce();
  const ticked = boxes.filter((box) => box.checked).map(({ value }) => value);
  if (ordered === (ordered = JSON.stringify([rules, ticked, size.value]))) return;
  work?.abort();
  const { signal } = (work = new AbortController());
  const wanted = chapters.filter(({ choice }) => ticked.includes(choice));
  paper.dataset.size = size.value;
  pageRule.textContent = size.value && `@page { size: ${size.value}; margin: 11mm; }`;
  printButton.disabled = true;
  delete orders.dataset.pages;
  preview.replaceChildren();
  status.textContent = wanted.length ? "Laying out the pages…" : "Tick something to print.";
  if (!wanted.length) return;
  try {
    await workOut(wanted, rules, signal);
    orders.dataset.pages = await layOut(wanted, rules, signal);
    status.textContent = `${orders.dataset.pages} pages${rules ? ", under your house rules" : ""}.`;
    printButton.disabled = false;
  } catch (error) {
    if (!signal.aborted) status.textContent = `The book could not be made. ${error.message}`;
  }
}

printButton.onclick = () => print();
orders.addEventListener("change", follow);
onKept(follow);
follow();
