// Ranks the book's sections for a query. MiniSearch scores each word; this adds what players mean by them.

import MiniSearch from "minisearch";
import { stemmer } from "stemmer";

const WORD = /[\p{L}\p{N}_]+(?:['’]\p{L}+)?/gu;
const FILLER = new Set(
  `a about anyone someone something if else they them am an and any are as at be by can could did do does for from get happen happens has have how i in
  is it its many me much my of on or rule rules should so that the their there this to use using vs was we what when where which
  who why with work works would you your`.split(/\s+/),
);
// British spellings, as American ones. The text is read the same way, so a book may use either.
const SPELLINGS = [
  [/(?<=\p{L}{3})our(?=(s|ed|ing|y|ies|er|ers|ite|ites|able|less|ful)?$)/u, "or"],
  [/(?<=def|off|lic|pret)ence/, "ense"],
  [/(?<=\p{L}{3}[iy])s(?=(e|es|ed|er|ers|ing|ation|ations)$)/u, "z"],
  [/(?<=[tbv])re(?=s?$)/, "er"],
  [/oeuv(?:er|r(?=ing|ed)|re)/, "euver"],
  [/^grey/, "gray"],
];
const SAME = new Map([
  ..."zero one two three four five six seven eight nine ten".split(" ").map((word, n) => [String(n), word]),
  ["ties", "tie"],
  ["tied", "tie"],
]);
const FIELDS = { title: 3, stressed: 1.2, chapter: 0.6, text: 1, notes: 0.35 };
// A definition or a ruling is short, which would otherwise put it above the rule itself.
const KINDS = { section: 1, term: 0.5, row: 0.4, feature: 0.5 };
const WEIGHTS = { otherWord: 0.9, otherPhrase: 1.3, unfinished: 0.6, misspelt: 0.7, together: 0.5, wholeTitle: 1.5 };
// A result that scores less than this share of the best is left out.
const WEAKEST = 0.06;
const LONGEST_QUERY = 200;

function plain(word) {
  const bare = word.toLowerCase().normalize("NFKD").replace(/\p{M}|['’].*/gu, "");
  return SPELLINGS.reduce((text, [british, american]) => text.replace(british, american), SAME.get(bare) ?? bare);
}

const stems = new Map();
const stem = (word) => stems.get(word) ?? stems.set(word, stemmer(plain(word))).get(word);
const wordsOf = (text) => text.match(WORD) ?? [];
const isFiller = (word) => FILLER.has(plain(word));
const keyStems = (text) => wordsOf(text).filter((word) => !isFiller(word)).map(stem);
const phrase = (terms) => ` ${terms.join(" ")} `;

export class Finder {
  #index = new MiniSearch({ fields: Object.keys(FIELDS), tokenize: wordsOf, processTerm: stem });
  // Every word as the book writes it, for a word that is unfinished or misspelt.
  #vocabulary = new MiniSearch({ fields: ["id"] });
  #meanings = new Map();

  constructor({ sections, words }) {
    this.sections = sections.map((section, id) => ({
      ...section,
      id,
      chapter: section.above[0] ?? "",
      stressed: section.stressed.join("\n"),
      notes: section.notes.join("\n"),
      weight: KINDS[section.kind],
      titleStems: phrase(keyStems(section.title)),
      textStems: [section.text, ...section.stressed, ...section.notes].map((text) => phrase(keyStems(text))).join(""),
    }));
    this.#index.addAll(this.sections);
    for (const [word, others] of words) {
      for (const key of others.map((other) => phrase(wordsOf(other).map(stem)))) {
        this.#meanings.set(key, [...(this.#meanings.get(key) ?? []), word]);
      }
    }
    const written = [...sections.flatMap(({ title, text }) => [title, text]), ...words.flat(2)].flatMap(wordsOf);
    this.#vocabulary.addAll([...new Set(written.map((word) => word.toLowerCase()))].map((id) => ({ id })));
  }

  // The score of each section that has these stems, side by side.
  #scores(terms) {
    const exactly = { boost: FIELDS, combineWith: "AND", processTerm: (term) => term, bm25: { k: 1.2, b: 0.4, d: 0.5 } };
    const together = ({ titleStems, textStems }) => terms.length < 2 || (titleStems + textStems).includes(phrase(terms));
    const found = this.#index.search(terms.join(" "), exactly).filter(({ id }) => together(this.sections[id]));
    // MiniSearch multiplies a score by the number of words that matched.
    return found.map(({ id, score }) => [id, score / terms.length]);
  }

  // What a word that the book lacks may have been meant for: two words, the start of one, or a slip.
  #guesses(word) {
    const halves = [...word].map((_, at) => [word.slice(0, at), word.slice(at)]).filter((pair) => pair.every((half) => half.length > 2));
    const apart = halves.find((pair) => this.#scores(pair.map(stem)).length);
    if (apart) return [{ text: apart.join(" "), weight: 1, shown: true }];
    const near = (options) => this.#vocabulary.search(word, options).map(({ id }) => id);
    const unfinished = word.length > 1 ? near({ prefix: true }).slice(0, 8) : [];
    if (unfinished.length) return unfinished.map((text) => ({ text, weight: WEIGHTS.unfinished }));
    const [once, twice] = [1, 2].map((fuzzy) => (word.length > 3 * fuzzy ? near({ fuzzy }) : []));
    const swapped = word.length > 3 ? near({ fuzzy: 2 }).filter((each) => `${[...each].sort()}` === `${[...word].sort()}`) : [];
    const misspelt = [swapped, once, twice].map((list) => list.filter((each) => each[0] === word[0] && each.length >= word.length - 1)).find((list) => list.length);
    return (misspelt ?? []).slice(0, 3).map((text) => ({ text, weight: WEIGHTS.misspelt, shown: true }));
  }

  #otherWords(words) {
    const weight = words.length > 1 ? WEIGHTS.otherPhrase : WEIGHTS.otherWord;
    return (this.#meanings.get(phrase(words.map(stem))) ?? []).map((text) => ({ text, weight, shown: true }));
  }

  // The query as ideas, each a list of the ways in which the book might put it.
  #ideas(query) {
    const joined = (whole) => (this.#scores([stem(whole.replace("-", ""))]).length ? whole.replace("-", "") : whole);
    const words = wordsOf(query.slice(0, LONGEST_QUERY).toLowerCase().replace(/\p{L}+-\p{L}+/gu, joined));
    const ideas = [];
    while (words.length) {
      const length = [4, 3, 2].find((n) => n <= words.length && this.#otherWords(words.slice(0, n)).length) ?? 1;
      const typed = words.splice(0, length);
      if (typed.every(isFiller)) continue;
      let ways = [{ text: typed.join(" "), weight: 1 }, ...this.#otherWords(typed)];
      if (ways.length === 1 && !this.#scores([stem(typed[0])]).length) {
        ways = this.#guesses(typed[0]).flatMap((guess) => [guess, ...this.#otherWords([guess.text])]);
      }
      ideas.push(ways);
    }
    return ideas;
  }

  // The `sections` that answer, best first; the `terms` that matched; and words that were `alsoSought`.
  find(query) {
    const ideas = this.#ideas(query);
    // A query of nothing but small words, such as "rules", is taken as it stands.
    if (!ideas.length) ideas.push(...wordsOf(query.slice(0, LONGEST_QUERY)).map((text) => [{ text, weight: 1 }]));
    const [hits, terms, alsoSought] = [new Map(), new Set(), new Set()];
    ideas.forEach((ways, place) => {
      for (const { text, weight, shown } of ways) {
        const sought = keyStems(text).length ? keyStems(text) : wordsOf(text).map(stem);
        for (const [id, score] of this.#scores(sought)) {
          const best = hits.get(id) ?? hits.set(id, []).get(id);
          if (weight * score > (best[place]?.score ?? 0)) best[place] = { score: weight * score, sought };
          sought.forEach((term) => terms.add(term));
          if (shown) alsoSought.add(text);
        }
      }
    });
    const scored = [...hits].map(([id, best]) => [this.sections[id], this.#total(this.sections[id], best, ideas.length)]);
    scored.sort(([a, first], [b, second]) => second - first || a.id - b.id);
    const sections = scored.filter(([, score]) => score >= WEAKEST * scored[0][1]).map(([section]) => section);
    return { sections, terms, alsoSought: [...alsoSought] };
  }

  // A section gains by holding every idea, by holding them side by side, and by being named for them.
  #total(section, best, wanted) {
    const met = best.filter(Boolean);
    const sum = met.reduce((total, { score }) => total + score, 0);
    const pairs = met.slice(1).map(({ sought }, n) => phrase([...met[n].sought, ...sought]));
    const together = pairs.filter((pair) => (section.titleStems + section.textStems).includes(pair)).length;
    const named = section.titleStems === phrase(met.flatMap(({ sought }) => sought)) && met.length === wanted;
    const gains = (1 + (WEIGHTS.together * together) / wanted) * (named ? WEIGHTS.wholeTitle : 1);
    return sum * (met.length / wanted) ** 1.5 * gains * section.weight;
  }
}

// `text` in pieces, of which the odd ones are words among `terms`.
export function marked(text, terms) {
  const pieces = [];
  let from = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (!terms.has(stem(word))) continue;
    pieces.push(text.slice(from, index), word);
    from = index + word.length;
  }
  return [...pieces, text.slice(from)];
}

// The stretch of `text`, from the start of a sentence, that holds the most of `terms`.
export function excerpt(text, terms, length = 220) {
  const sentences = text.split(/(?<=[.!?]["”]?) (?=\p{Lu})|\n/u).map((each) => (/[.!?:;,”"]$/.test(each) ? each : `${each}.`));
  const matches = (each) => new Set(wordsOf(each).map(stem).filter((term) => terms.has(term))).size;
  const counts = sentences.map(matches);
  const from = counts.indexOf(Math.max(...counts));
  let rest = text ? sentences.slice(from).join(" ") : "";
  const [before, word] = marked(rest, terms);
  if (word && before.length > length - 60) rest = `…${rest.slice(rest.indexOf(" ", before.length - 80) + 1)}`;
  return rest.length > length ? `${rest.slice(0, length).replace(/\W*\s\S*$/, "")}…` : rest;
}
