// In a chapter of a book with playtests: lets the reader write notes, and records their games and answers.

import { checksum } from "../../../kit/js/book-keys.js";
import { onKept } from "../../../kit/js/storage.js";
import { rulesInForce } from "../text/house-rules.js";
import { button, element } from "./controls.js";
import { changePlaytest, MAX_NOTE, randomId, readPlaytest } from "./playtest.js";

const QUOTED = 160;
const PENCIL = '<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M4 20l1-4L16 5l3 3L8 19zM14 7l3 3"/></svg>';

const tidy = (text) => text.replace(/\s+/g, " ").trim();
// Half of a character is not text that any file could hold.
const whole = (text) => text.replace(/\p{Surrogate}/gu, "");
const start = (text) => (text.length > QUOTED ? `${whole(text.slice(0, QUOTED))}…` : text);

function paragraphs() {
  const found = document.querySelectorAll("article :is(p, li, dd, tbody > tr)");
  const isProse = (each) => !each.closest(".w-panel, .trial, nav") && (each.matches("tr") || !each.querySelector("p"));
  return [...found].filter((each) => isProse(each) && !each.parentElement.closest("tr") && each.textContent.trim());
}

function wordsOf(paragraph) {
  const parts = paragraph.matches("tr") ? [...paragraph.cells].flatMap((cell) => [...cell.childNodes]) : [paragraph];
  return tidy(parts.map((part) => part.textContent).join(" "));
}

// A paragraph is known by its words, less those that house rules can change.
function paragraphId(paragraph) {
  const copy = (paragraph.matches("tr") ? paragraph.firstElementChild : paragraph).cloneNode(true);
  const words = tidy(copy.textContent);
  for (const quoted of copy.querySelectorAll(".w-quote, .w-mark")) quoted.remove();
  return checksum(tidy(copy.textContent) || words);
}

// Opens a box for the note on `place`, a paragraph or a game. What is typed is stored at once.
// A note belongs to its edition, so those from other editions are shown, and left as they are.
function editNote(place, context) {
  const isHere = (note) =>
    place.game ? note.game === place.game : note.chapter === context.chapter && note.paragraph === place.paragraph;
  const here = readPlaytest().notes.filter(isHere);
  const old = here.findLast((note) => note.edition === context.edition);
  const others = here
    .filter((note) => note !== old)
    .map((note) => element("p", {}, element("b", {}, `${note.edition || "Earlier"}: `), note.text));
  const id = old?.id ?? randomId();
  let revision = old?.revision ?? 0;
  const box = element("textarea", { rows: 5, maxLength: MAX_NOTE, ariaLabel: "Your note", value: old?.text ?? "" });
  const help = element("p", { role: "status" });
  const explain = () => {
    const full = box.value.length >= MAX_NOTE;
    help.textContent = full
      ? `A note holds at most ${MAX_NOTE} characters.`
      : "It stays in this browser until you send your playtest.";
  };
  box.oninput = () => {
    explain();
    revision += 1;
    const note = { id, revision, text: whole(box.value).trim(), ...context, ...place };
    changePlaytest((playtest) => {
      playtest.notes = [...playtest.notes.filter((each) => each.id !== id), ...(note.text ? [note] : [])];
    });
  };
  explain();
  const done = button("Done", () => dialog.close(), { className: "w-button w-primary" });
  const dialog = element("dialog", { id: "playtest-note", ariaLabel: "A note for the author" });
  dialog.append(element("blockquote", {}, place.quote), ...others, box, help, done);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  box.focus();
}

// Adds what a widget has put in `data-playtest`: a finished game, or the answer to an exercise.
function record({ game, rules, exercise }, context) {
  const { chapter, edition, house_rules } = context;
  changePlaytest((playtest) => {
    const [list, entry] = game ? [playtest.games, game] : [playtest.exercises, { ...exercise, chapter, house_rules }];
    const known = list.find((each) => each.id === entry.id);
    if (!known) list.push({ ...entry, edition });
    // A fight can be undone, and end another way.
    else if (game) Object.assign(known, { sides: game.sides, rounds: game.rounds, line_up: game.line_up });
    if (game && !known) playtest.rules[game.rules] = rules;
  });
}

function offerParagraphs(page, context) {
  const pencil = element("button", { id: "playtest-button", type: "button", innerHTML: PENCIL, ariaPressed: "false" });
  pencil.title = pencil.ariaLabel = "Write a note for the author";
  const send = element("a", { href: `${page.root}playtest.html` }, "Send my playtest");
  const words = element("span", {}, "Choose a paragraph to write a note on it. ", send);
  const prompt = element("div", { id: "playtest-prompt", className: "banner", role: "status", hidden: true });
  prompt.append(
    words,
    button("Cancel", () => setPicking(false)),
  );

  function setPicking(on) {
    pencil.ariaPressed = String(on);
    prompt.hidden = !on;
    for (const each of paragraphs()) {
      each.toggleAttribute("data-notable", on);
      if (on) each.tabIndex = 0;
      else each.removeAttribute("tabindex");
    }
  }

  function pick(event) {
    const paragraph = event.target.closest("[data-notable]");
    if (event.key === "Escape" && !prompt.hidden) setPicking(false);
    if (!paragraph || (event.key && event.key !== "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
    setPicking(false);
    const [position, quote] = [paragraphs().indexOf(paragraph), start(wordsOf(paragraph))];
    editNote({ paragraph: paragraphId(paragraph), position, quote }, context());
  }

  function markNoted() {
    const noted = readPlaytest().notes.filter((note) => note.chapter === page.chapter);
    const ids = new Set(noted.map((note) => note.paragraph));
    for (const each of paragraphs()) each.toggleAttribute("data-noted", ids.size > 0 && ids.has(paragraphId(each)));
  }

  pencil.onclick = () => setPicking(prompt.hidden);
  for (const type of ["click", "keydown"]) document.addEventListener(type, pick, { capture: true });
  document.getElementById("theme-button").before(pencil);
  document.body.append(prompt);
  onKept(markNoted);
  markNoted();
}

export function collectPlaytest(page) {
  const article = document.querySelector("article");
  const context = () => ({
    chapter: page.chapter,
    chapter_title: tidy(article.querySelector("h1")?.textContent ?? page.chapter).replace(/#$/, ""),
    edition: page.edition?.title ?? "",
    house_rules: rulesInForce(),
  });
  offerParagraphs(page, context);

  const recorded = new WeakMap();
  const observer = new MutationObserver(() => {
    // What a reader's edited code shows is no part of the book.
    for (const marker of article.querySelectorAll("[data-playtest]:not(.trial *)")) {
      if (recorded.get(marker) !== marker.dataset.playtest) record(JSON.parse(marker.dataset.playtest), context());
      recorded.set(marker, marker.dataset.playtest);
    }
  });
  observer.observe(article, { subtree: true, childList: true, attributeFilter: ["data-playtest"] });
  article.addEventListener("click", ({ target }) => {
    if (target.matches("[data-playtest] [name=send]")) location.assign(`${page.root}playtest.html`);
    if (!target.matches("[data-playtest] [name=note]")) return;
    const { id, title, house_rules } = JSON.parse(target.closest("[data-playtest]").dataset.playtest).game;
    editNote({ game: id, quote: title }, { ...context(), house_rules });
  });
}
