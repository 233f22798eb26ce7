// Lets a reader narrow the tables of rulings by game and by mark. On a phone, each rule folds to its title.

import { element } from "./elements.js";

const ROWS = ".r-rulings > tbody > tr[data-game]";
const MARKS = { ruling: "Rulings", addition: "Additions", written: "Written", changed: "Changed" };
// A book with no more rules than this shows them all.
const MOST_UNFILTERED = 12;

function unfold(row, open) {
  row.toggleAttribute("data-folded", !open);
  row.querySelector(".r-unfold").ariaExpanded = String(open);
}

function addFold(row) {
  const button = element("button", {
    type: "button",
    className: "r-unfold",
    ariaLabel: `Reason: ${row.cells[0].firstChild.textContent}`,
  });
  button.onclick = () => unfold(row, row.hasAttribute("data-folded"));
  row.cells[0].append(button);
  unfold(row, row.matches(":target, :has(:target)"));
}

class Filter {
  // An empty choice means all.
  chosen = { game: "", mark: "" };
  #groups = {
    game: element("div", { role: "group", ariaLabel: "Game" }),
    mark: element("div", { role: "group", ariaLabel: "Mark" }),
  };
  #status = element("p", { role: "status" });
  #article;

  constructor(article, firstRow) {
    this.#article = article;
    this.chosen.game = firstRow.dataset.game;
    const box = element(
      "div",
      { className: "r-filter screen-only" },
      this.#groups.game,
      this.#groups.mark,
      this.#status,
    );
    const [first] = [...article.querySelectorAll("section > :is(section, .output)")].filter((each) =>
      each.contains(firstRow),
    );
    (first ?? article.firstElementChild).before(box);
  }

  #offer(facet, labels) {
    const group = this.#groups[facet];
    for (const [value, label] of Object.entries(labels)) {
      if ([...group.children].some((button) => button.value === value)) continue;
      group.append(element("button", { type: "button", value, onclick: () => this.show({ [facet]: value }) }, label));
    }
    for (const button of group.children) button.ariaPressed = String(button.value === this.chosen[facet]);
  }

  show(choices = {}) {
    const { game, mark } = Object.assign(this.chosen, choices);
    const rows = [...this.#article.querySelectorAll(ROWS)];
    for (const row of rows) {
      if (!row.querySelector(".r-unfold")) addFold(row);
      row.hidden = Boolean(
        (game && row.dataset.game !== game) || (mark && !row.dataset.marks.split(" ").includes(mark)),
      );
    }
    for (const holder of this.#article.querySelectorAll(":is(section section, .output):has(.r-rulings), .r-rulings")) {
      holder.hidden = !holder.querySelector("tr[data-game]:not([hidden])");
    }
    for (const heading of this.#article.querySelectorAll(".r-section"))
      heading.hidden = heading.nextElementSibling.hidden;
    const games = Object.fromEntries(rows.map(({ dataset }) => [dataset.game, dataset.game]));
    this.#offer("game", { ...games, "": "All" });
    this.#offer("mark", { "": "Any", ...MARKS });
    this.#groups.game.hidden = Object.keys(games).length < 2;
    const shown = rows.filter((row) => !row.hidden).length;
    this.#status.textContent = shown ? `${shown} of ${rows.length} rules.` : "No rule here has that mark.";
  }

  // Makes sure that the rule or the section at `hash` is on show.
  reveal(hash) {
    const target = document.getElementById(hash.slice(1));
    const row = target?.closest(ROWS) ?? target?.closest("section section")?.querySelector(ROWS);
    if (!row) return;
    if (target.closest("[hidden]")) this.show({ game: row.dataset.game, mark: "" });
    if (row.contains(target)) unfold(row, true);
    (row.contains(target) ? row : target).scrollIntoView();
  }
}

export function narrowRulings() {
  const article = document.querySelector("article");
  if (!/\/rulings(\.\w+|\/)?$/.test(location.pathname)) return;
  let filter;
  // A kernel sends its tables after the page has loaded, and house rules replace them.
  function look() {
    const rows = [...article.querySelectorAll(ROWS)];
    if (rows.length <= MOST_UNFILTERED || rows.every((row) => row.querySelector(".r-unfold"))) return;
    const isFirst = !filter;
    filter ??= new Filter(article, rows[0]);
    filter.show();
    if (isFirst) filter.reveal(location.hash);
  }
  new MutationObserver(look).observe(article, { childList: true, subtree: true });
  look();
  addEventListener("hashchange", () => filter?.reveal(location.hash));
  // A link to the present address causes no hashchange.
  addEventListener(
    "click",
    ({ target }) => target.closest("a")?.href === location.href && filter?.reveal(location.hash),
  );
}
