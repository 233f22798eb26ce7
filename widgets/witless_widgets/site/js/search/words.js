// How search reads text: its words, their stems, and the excerpt that shows them.

import { stemmer } from "stemmer";

// These scripts put no space between words. Each of their letters is indexed alone, and a word is sought as a phrase
// of letters, since a segmenter may split the same word differently in a query and in a sentence.
const UNSPACED = `(?=\\p{L})[${["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"].map((name) => `\\p{scx=${name}}`).join("")}]`;
const WORD = new RegExp(`${UNSPACED}\\p{M}*|(?:(?!${UNSPACED})[\\p{L}\\p{N}_])+(?:['’]\\p{L}+)?`, "gu");
const UNSPACED_RUN = new RegExp(`((?:${UNSPACED}\\p{M}*)+)`, "u");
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
const NUMBERS = new Map("zero one two three four five six seven eight nine ten".split(" ").map((word, n) => [String(n), word]));

function plain(word) {
  const bare = word.toLowerCase().normalize("NFKD").replace(/\p{M}|['’].*/gu, "");
  return SPELLINGS.reduce((text, [british, american]) => text.replace(british, american), NUMBERS.get(bare) ?? bare);
}

// The stemmer alone would make "ace" into "ac", and "one" into "on".
const root = (word) => (stemmer(word).length > 2 ? stemmer(word) : word.replace(/(?<=e)[sd]$/, ""));
const stems = new Map();
export const stem = (word) => stems.get(word) ?? stems.set(word, root(plain(word))).get(word);
export const wordsOf = (text) => text.match(WORD) ?? [];
export const isUnspaced = (text) => UNSPACED_RUN.test(text);
const segments = (run) => (Intl.Segmenter ? [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(run)].map(({ segment }) => segment) : [run]);
export const queryWords = (query) => query.split(UNSPACED_RUN).flatMap((part, n) => (n % 2 ? segments(part) : wordsOf(part)));
export const isFiller = (word) => FILLER.has(plain(word));
export const keyStems = (text) => wordsOf(text).filter((word) => !isFiller(word)).map(stem);
export const phrase = (terms) => ` ${terms.join(" ")} `;
export const sentencesOf = (text) => text.split(/(?<=[.!?]["”]?) (?=\p{Lu})|(?<=[。！？])|\n/u);

// `text` in pieces, of which the odd ones are words among `terms`.
export function marked(text, terms) {
  const pieces = [];
  let from = 0;
  const whole = [...terms].filter(isUnspaced).sort((a, b) => b.length - a.length);
  for (const { 0: word, index } of text.matchAll(new RegExp([...whole, WORD.source].join("|"), "gu"))) {
    if (!terms.has(isUnspaced(word) ? word : stem(word))) continue;
    pieces.push(text.slice(from, index), word);
    from = index + word.length;
  }
  return [...pieces, text.slice(from)];
}

// The stretch of `text`, from the start of a sentence, that holds the most of `terms`.
export function excerpt(text, terms, length = 220) {
  const sentences = sentencesOf(text).map((each) => (/[.!?:;,”"。！？]$/.test(each) ? each : `${each}.`));
  const matches = (each) => new Set(marked(each, terms).filter((_, n) => n % 2).map(stem)).size;
  const counts = sentences.map(matches);
  const from = counts.indexOf(Math.max(...counts));
  let rest = text ? sentences.slice(from).join(" ") : "";
  const [before, word] = marked(rest, terms);
  if (word && before.length > length - 60) rest = `…${rest.slice(before.length - 80).replace(/^\S{0,30} /, "")}`;
  return rest.length > length ? `${rest.slice(0, length).replace(/[^\p{L}\p{N}]*\s\S{0,30}$/u, "")}…` : rest;
}
