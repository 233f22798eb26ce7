// The search page. Results follow the typing, and the address follows the results.

import { element } from "../page/elements.js";
import { Finder } from "./ranking.js";
import { excerpt, marked } from "./words.js";
import "./search.css";

const FIRST_RESULTS = 12;

const form = document.querySelector("form.search");
const [said, filters, list, more] = ["said", "games", "results", "more"].map((name) => document.getElementById(`search-${name}`));
const address = new URLSearchParams(location.search);
let finder;
let game = address.get("game") ?? "";

const lit = (text, terms) => marked(text, terms).map((piece, n) => (n % 2 ? element("mark", {}, piece) : piece));

function result({ address: href, games, part, above, title, text }, terms) {
  const labels = games.length ? games : [part || "Front page"];
  const trail = above.filter((heading) => !labels.includes(heading)).join(" › ");
  return element(
    "li",
    {},
    element("a", { href }, ...lit(title, terms)),
    element("p", { className: "place" }, ...labels.map((label) => element("b", {}, label)), trail),
    element("p", {}, ...lit(excerpt(text, terms), terms)),
  );
}

function showFilters(games) {
  const button = (name) => {
    const onclick = () => {
      game = name;
      show();
      filters.querySelector("[aria-pressed=true]").focus();
    };
    return element("button", { type: "button", className: "w-button", ariaPressed: String(name === game), onclick }, name || "All");
  };
  filters.replaceChildren(...(games.length > 1 || game ? ["", ...games].map(button) : []));
}

function remember(query) {
  const kept = new URLSearchParams(Object.entries({ q: query, game }).filter(([, value]) => value));
  try {
    history.replaceState(null, "", `${kept}` ? `?${kept}` : location.pathname);
  } catch {
    // Safari limits how often this may be done. The next letter brings the address up to date.
  }
}

function show(most = FIRST_RESULTS) {
  const query = form.q.value.trim();
  if (query && !globalThis.witlessIndex) return (said.textContent = "The index could not be fetched. Check the connection, and reload.");
  const found = query ? (finder ??= new Finder(globalThis.witlessIndex)).find(query) : { sections: [], alsoSought: [], lacking: [] };
  const games = [...new Set(found.sections.toSorted((a, b) => a.id - b.id).flatMap((section) => section.games))];
  if (!games.includes(game)) game = "";
  const sections = found.sections.filter((section) => !game || section.games.includes(game));
  const count = `${sections.length} ${sections.length === 1 ? "section" : "sections"}.`;
  const note = (opening, words) => (words.length ? ` ${opening} ${words.map((word) => `“${word}”`).join(", ")}.` : "");
  const also = note("Also looked for", found.alsoSought) + note("The book never says", found.lacking);
  said.textContent = query && (sections.length ? count + also : `Nothing in the book matches “${query}”. Try another word for it.`);
  showFilters(games);
  list.replaceChildren(...sections.slice(0, most).map((section) => result(section, found.terms)));
  more.hidden = sections.length <= most;
  remember(query);
}

form.q.value = address.get("q") ?? "";
form.oninput = () => show();
form.onsubmit = (event) => {
  event.preventDefault();
  // A phone's keyboard would cover the results.
  list.querySelector("a")?.focus();
};
more.onclick = () => {
  show(Infinity);
  list.children[FIRST_RESULTS].querySelector("a").focus();
};
show();
if (!form.q.value) form.q.focus();
