// Ranks the book's sections for a query. MiniSearch scores each word; this adds what players mean by them.

import MiniSearch from "minisearch";
import { isFiller, isUnspaced, keyStems, phrase, queryWords, sentencesOf, stem, wordsOf } from "./words.js";

const FIELDS = { title: 3, stressed: 1.2, chapter: 1.2, text: 1, notes: 0.35 };
// A definition or a ruling is short, which would otherwise put it above the rule itself.
const KINDS = { section: 1, card: 0.7, term: 0.45, row: 0.3, feature: 0.5 };
// What a match counts for, beside one with the word as it was typed.
const WEIGHTS = { otherWord: 0.9, otherPhrase: 1.3, apart: 0.8, unfinished: 0.6, misspelt: 0.7 };
// The share that a section gains when the ideas stand side by side, in one sentence, or make up its heading,
// and when it states a rule.
const GAINS = { together: 0.5, sentence: 0.5, named: 0.5, rule: 0.3 };
const BM25 = { k: 1.2, b: 0.4, d: 0.5 };
// A result that scores less than this share of the best is left out.
const WEAKEST = 0.06;
const LONGEST_QUERY = 200;

const says = ({ titleStems, sentences }, terms) => [titleStems, ...sentences].some((each) => each.includes(phrase(terms)));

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
      titleStems: phrase(keyStems(section.title)),
      sentences: [section.text, ...section.stressed, ...section.notes].flatMap(sentencesOf).map((text) => phrase(keyStems(text))),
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

  // The score of each section that has these stems: side by side, unless they may be `apart`.
  #scores(terms, apart) {
    const exactly = { boost: FIELDS, combineWith: "AND", processTerm: (term) => term, bm25: BM25 };
    const together = (section) => apart || terms.length < 2 || says(section, terms);
    const found = this.#index.search(terms.join(" "), exactly).filter(({ id }) => together(this.sections[id]));
    // MiniSearch multiplies a score by the number of words that matched.
    return found.map(({ id, score }) => [id, score / terms.length]);
  }

  // What a word that the book lacks may have been meant for: two words, the start of one, or a slip.
  #guesses(word) {
    const halves = [...word].map((_, at) => [word.slice(0, at), word.slice(at)]).filter((pair) => pair.every((half) => half.length > 2));
    const split = halves.find((pair) => this.#scores(pair.map(stem)).length);
    if (split) return [{ text: split.join(" "), weight: 1, shown: true }];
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
    return (this.#meanings.get(phrase(words.flatMap(wordsOf).map(stem))) ?? []).map((text) => ({ text, weight, shown: true }));
  }

  // The query as ideas, each with the ways in which the book might put it.
  #ideas(query) {
    const joined = (whole) => (this.#scores([stem(whole.replace("-", ""))]).length ? whole.replace("-", "") : whole);
    const words = queryWords(query.slice(0, LONGEST_QUERY).toLowerCase().replace(/\p{L}+-\p{L}+/gu, joined));
    const ideas = [];
    while (words.length) {
      const length = [4, 3, 2].find((n) => n <= words.length && this.#otherWords(words.slice(0, n)).length) ?? 1;
      const typed = words.splice(0, length);
      if (typed.every(isFiller)) continue;
      let ways = [{ text: typed.join(" "), weight: 1 }, ...this.#otherWords(typed)];
      if (length > 1) ways.push({ text: typed.join(" "), weight: WEIGHTS.apart, apart: true });
      if (ways.length === 1 && !isUnspaced(typed[0]) && !this.#scores([stem(typed[0])]).length) {
        ways = this.#guesses(typed[0]).flatMap((guess) => [guess, ...this.#otherWords([guess.text])]);
      }
      ideas.push({ typed: typed.join(" "), ways });
    }
    return ideas;
  }

  // The `sections` that answer, best first; the `terms` that matched; words that were `alsoSought`;
  // and those of the query that the book is `lacking`.
  find(query) {
    const ideas = this.#ideas(query);
    // A query of nothing but small words, such as "rules", is taken as it stands.
    if (!ideas.length) ideas.push(...wordsOf(query.slice(0, LONGEST_QUERY)).map((text) => ({ typed: text, ways: [{ text, weight: 1 }] })));
    const [hits, terms, alsoSought] = [new Map(), new Set(), new Set()];
    ideas.forEach(({ ways }, place) => {
      for (const { text, weight, shown, apart } of ways) {
        const sought = keyStems(text).length ? keyStems(text) : wordsOf(text).map(stem);
        for (const [id, score] of this.#scores(sought, apart)) {
          const best = hits.get(id) ?? hits.set(id, []).get(id);
          if (weight * score > (best[place]?.score ?? 0)) best[place] = { score: weight * score, sought };
          for (const term of isUnspaced(text) ? queryWords(text).map((word) => (isUnspaced(word) ? word : stem(word))) : sought) terms.add(term);
          if (shown) alsoSought.add(text);
        }
      }
    });
    // Of "falling damage", it is the rare word that tells what is wanted.
    const rarity = ideas.map((_, place) => Math.log(1 + this.sections.length / [...hits.values()].filter((best) => best[place]).length));
    for (const best of hits.values()) best.forEach((hit, place) => (hit.score *= Math.sqrt(rarity[place])));
    const scored = [...hits].map(([id, best]) => [this.sections[id], this.#total(this.sections[id], best, ideas.length)]);
    scored.sort(([a, first], [b, second]) => second - first || a.id - b.id);
    const sections = scored.filter(([, score]) => score >= WEAKEST * scored[0][1]).map(([section]) => section);
    const lacking = ideas.filter((_, place) => rarity[place] === Infinity).map(({ typed }) => typed);
    return { sections, terms, alsoSought: [...alsoSought], lacking };
  }

  #total(section, best, wanted) {
    const met = best.filter(Boolean);
    const terms = met.flatMap(({ sought }) => sought);
    const inOneSentence = (sentence) => terms.every((term) => (section.titleStems + sentence).includes(phrase([term])));
    const earned = {
      together: met.slice(1).filter(({ sought }, n) => says(section, [...met[n].sought, ...sought])).length / wanted,
      sentence: met.length > 1 && section.sentences.some(inOneSentence),
      named: met.length === wanted && section.titleStems === phrase(terms),
      rule: section.notes.length > 0,
    };
    const sum = met.reduce((total, { score }) => total + score, 0) * KINDS[section.kind];
    return Object.keys(GAINS).reduce((total, key) => total * (1 + GAINS[key] * earned[key]), sum) * (met.length / wanted);
  }
}
