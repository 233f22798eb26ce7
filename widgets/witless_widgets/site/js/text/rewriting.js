// Puts what was worked out under a reader's rules in place of the book's text, and marks what differs.

import { morph } from "../../../kit/js/morph.js";

// Each place as the book has it, once it has been written over.
const originals = new WeakMap();

function originalOf(place) {
  if (!originals.has(place)) {
    const copy = place.cloneNode(true);
    copy.removeAttribute("data-waiting");
    copy.removeAttribute("data-failed");
    for (const plot of copy.querySelectorAll(".w-plot")) plot.replaceChildren();
    originals.set(place, copy);
  }
  return originals.get(place);
}

const tidy = (text) => text.replace(/\s+/g, " ").trim();
const ownWords = (element) => tidy([...element.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : "")).join(""));

function markChanged(element, before) {
  element.setAttribute("data-changed", "");
  element.title = before && tidy(before.textContent) ? `The book has: ${tidy(before.textContent)}` : "This is not in the book’s own rules.";
}

// The same row, or the same words, may have moved. Failing those, it is whatever stood in the same place.
function counterpart(element, index, candidates) {
  const name = (each) => each.dataset?.key ?? tidy((each.matches("tr, :has(> .w-heading)") ? each.firstElementChild ?? each : each).textContent);
  const inPlace = candidates[index]?.nodeName === element.nodeName ? candidates[index] : undefined;
  if (element.matches("td, th") || (inPlace && name(inPlace) === name(element))) return inPlace;
  const moved = candidates.find((each) => each.nodeName === element.nodeName && name(each) === name(element));
  return moved ?? (element.matches("tbody > tr") ? undefined : inPlace);
}

function markDifferences(element, before, mark) {
  if (element.matches("svg, .w-host") || before?.textContent === element.textContent) return;
  if (ownWords(element) && ownWords(element) !== (before && ownWords(before))) return mark(element, before);
  const candidates = [...(before?.children ?? [])];
  [...element.children].forEach((child, index) => markDifferences(child, counterpart(child, index, candidates), mark));
}

// Marks a quoted value or another branch as a whole, and anything else part by part.
function markPlace(place, before, mark) {
  const isWhole = place.matches("[data-branches]") ? place.dataset.branch !== before.dataset.branch : place.matches(".w-quote");
  (isWhole ? mark : markDifferences)(place, before, mark);
}

// A copy of a place, with `markup` for its contents.
function filled(place, markup, parse) {
  const fresh = place.cloneNode(false);
  if (place.matches("[data-branches]")) {
    // Conditional prose: the markup names a branch, and holds the values for that branch's empty slots.
    const result = parse(markup).firstChild;
    const branch = parse(place.dataset.branches).children[result.dataset.branch];
    for (const slot of branch.querySelectorAll("w-value")) slot.replaceWith(result.firstChild);
    fresh.dataset.branch = result.dataset.branch;
    fresh.append(...branch.childNodes);
  } else if (place.matches(".w-mark")) {
    const mark = parse(markup).firstChild ?? Object.assign(fresh, { hidden: true });
    mark.dataset.text = place.dataset.text;
    return mark;
  } else if (place.matches(".w-quote")) {
    fresh.append(...parse(markup).firstChild.childNodes);
  } else {
    fresh.append(parse(markup));
    Object.assign(fresh, { className: "output", hidden: !markup });
  }
  return fresh;
}

// `markup` is the place's new contents. Without it, the place goes back to the book's.
function write(place, markup, parse) {
  if (markup === undefined && !originals.has(place)) return;
  const original = originalOf(place);
  const fresh = markup === undefined ? original.cloneNode(true) : filled(original, markup, parse);
  if (markup !== undefined && !place.matches(".w-mark")) markPlace(fresh, original, markChanged);
  morph(place, fresh, () => false);
}

// The text under `root`. `parse` makes nodes of markup, and `watch(place)` is `watchCharts` for this host.
export class Text {
  #draws = new WeakMap();

  constructor(root, { parse, watch }) {
    Object.assign(this, { root, parse, watch });
  }

  #places(selector = "") {
    return this.root.querySelectorAll(`[data-text]${selector}`);
  }

  #settle(place, { markup, failed = false }) {
    write(place, markup, this.parse);
    place.removeAttribute("data-waiting");
    place.toggleAttribute("data-failed", failed);
    if (!this.watch || !originals.has(place) || !place.querySelector(".w-plot")) return;
    if (this.#draws.has(place)) this.#draws.get(place)();
    else this.#draws.set(place, this.watch(place));
  }

  // Dims every place until its news comes.
  wait() {
    for (const place of this.#places()) place.setAttribute("data-waiting", "");
  }

  hear(news) {
    for (const place of this.#places(`[data-text="${news.number}"]`)) this.#settle(place, news);
  }

  // Leaves the text as it is, but marks where the book differs from `markup`, which the `edition` so named had.
  compare({ number, markup }, edition) {
    const mark = (element, before) => {
      // As house rules, an edition's values are marked as changed, which they were not at the time.
      if (element.matches(".w-mark") || before?.textContent.endsWith(`Before the change: ${element.textContent}`)) return;
      const was = before && tidy(before.textContent);
      element.dataset.revised = was ? `${edition} had: ${was}` : `This was not in ${edition}.`;
      element.title ||= element.dataset.revised;
    };
    for (const place of markup === undefined ? [] : this.#places(`[data-text="${number}"]`)) {
      // Where house rules have written over the book's words, those cannot be compared part by part.
      if (place.matches(":has([data-changed])")) place.dataset.revised = "";
      else markPlace(place, filled(place, markup, this.parse), mark);
    }
  }

  // What has had no news goes back to the book's words, and says so if that is because something `failed`.
  finish(failed = false) {
    for (const place of this.#places("[data-waiting]")) this.#settle(place, { failed });
  }
}
