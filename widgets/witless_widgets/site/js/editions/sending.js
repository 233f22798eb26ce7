// The page "Send my playtest": shows what the file holds, and saves or shares it.

import { saveFile } from "../../../kit/js/backup-file.js";
import { onKept } from "../../../kit/js/storage.js";
import { withoutFormat } from "../text/house-rules.js";
import { button, element } from "./controls.js";
import { changePlaytest, clearPlaytest, LISTS, MAX_BYTES, playtestFile, readPlaytest } from "./playtest.js";

const TOO_LARGE = `The file is larger than the limit of ${MAX_BYTES / 1e6} MB. Untick some games, and send those later.`;
const plural = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// The edition and the house rules that some entries were made under.
function madeUnder(entries) {
  const each = entries.map(({ edition, house_rules }) => {
    const rules = withoutFormat(house_rules).replace(/\s+/g, " ");
    return [edition, rules && `House rules: ${rules}`].filter(Boolean).join(". ");
  });
  return element("small", {}, [...new Set(each)].filter(Boolean).join("\n"));
}

// A line with a tick box, which leaves these entries of one list in the file, or out of it.
function line(list, entries, ...words) {
  const ids = new Set(entries.map((entry) => entry.id));
  const box = element("input", { type: "checkbox", checked: entries.some((entry) => !entry.leftOut) });
  box.onchange = () =>
    changePlaytest((playtest) => {
      for (const entry of playtest[list]) if (ids.has(entry.id)) entry.leftOut = !box.checked;
    });
  return element("label", {}, box, element("span", {}, ...words, madeUnder(entries)));
}

const noteLine = (note) =>
  line("notes", [note], element("b", {}, note.text), element("small", {}, `${note.chapter_title}: ${note.quote}`));

function gameLine(game) {
  const winners = game.sides.filter((side) => side.won).map((side) => side.name);
  const ending = `${plural(game.rounds, "round")}. Won by: ${winners.join(" and ") || "nobody"}.`;
  return line("games", [game], element("b", {}, game.title), element("small", {}, ending));
}

function listing({ notes, games, exercises }) {
  const right = exercises.filter((each) => each.right).length;
  const answers = element("b", {}, `${plural(exercises.length, "answer")}, ${right} right`);
  const sections = {
    Notes: notes.map(noteLine),
    Games: games.map(gameLine),
    Exercises: exercises.length ? [line("exercises", exercises, answers)] : [],
  };
  return Object.entries(sections).flatMap(([title, lines]) =>
    lines.length ? [element("h2", {}, title), ...lines] : [],
  );
}

export function showPlaytest(page, place) {
  const text = () => JSON.stringify(playtestFile(page));
  const name = (ending) => `playtest-${readPlaytest().reader.slice(0, 6)}.${ending}`;
  // Browsers share only a few kinds of file, and JSON is not among them.
  const shared = () => ({ files: [new File([text()], name("txt"), { type: "text/plain" })] });
  const [list, total, raw] = [element("div"), element("p", { role: "status" }), element("pre", { tabIndex: 0 })];
  const save = button("Save the file", () => saveFile({ name: name("json"), text: text() }));
  const share = button("Share", () =>
    navigator.share(shared()).catch((error) => {
      if (error.name !== "AbortError") total.textContent = "This browser could not share it. Save the file instead.";
    }),
  );
  const undo = button("Undo", null, { hidden: true });
  const clear = button("Clear my playtest", () => {
    const bringBack = clearPlaytest();
    undo.hidden = false;
    undo.onclick = () => {
      undo.hidden = true;
      bringBack();
    };
  });
  const whole = element("details", { className: "fold" }, element("summary", {}, "The file, word for word"), raw);
  let listed;

  function show() {
    const [playtest, file] = [readPlaytest(), playtestFile(page)];
    // A tick changes no line, and the box must keep the focus.
    const lines = JSON.stringify(LISTS.map((each) => playtest[each].map(({ leftOut: _, ...entry }) => entry)));
    if (lines !== listed) list.replaceChildren(...listing(playtest));
    listed = lines;
    const [notes, games, answers] = LISTS.map((each) => file[each].length);
    const tooLarge = new Blob([text()]).size > MAX_BYTES;
    const holds = `The file holds ${plural(notes, "note")}, ${plural(games, "game")} and ${plural(answers, "answer")}.`;
    total.textContent = tooLarge ? TOO_LARGE : holds;
    save.disabled = share.disabled = tooLarge || notes + games + answers === 0;
    clear.hidden = whole.hidden = !list.children.length;
    raw.textContent = whole.open ? JSON.stringify(file, null, 1) : "";
  }

  save.classList.add("w-primary");
  share.hidden = !navigator.canShare?.(shared());
  whole.ontoggle = show;
  const row = (...buttons) => element("p", { className: "buttons" }, ...buttons);
  place.replaceChildren(list, total, row(save, share), whole, row(clear, undo));
  onKept(show);
  show();
}
