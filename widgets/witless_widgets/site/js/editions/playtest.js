// The reader's playtest: their notes, finished games and answers, in storage and as the file that they send.
// witless/playtests/sent.py reads that file.

import { History } from "../../../kit/js/history.js";
import { keep, recall } from "../../../kit/js/storage.js";

const KEY = "playtest";
export const LISTS = ["notes", "games", "exercises"];
// As witless/limits.py has them.
export const MAX_BYTES = 4_000_000;
export const MAX_NOTE = 2000;

export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

function parsed(text) {
  try {
    const playtest = JSON.parse(text);
    const isList = (name) => playtest[name].every((entry) => typeof entry.id === "string");
    return playtest.format === 1 && playtest.rules && LISTS.every(isList) ? playtest : null;
  } catch {
    return null;
  }
}

const empty = (reader = randomId()) => ({ format: 1, reader, rules: {}, notes: [], games: [], exercises: [] });

export const readPlaytest = () => parsed(recall(KEY)) ?? empty();

// Stores whatever `change` does to the playtest as it is now, since another tab may have added to it.
export function changePlaytest(change) {
  const [before, playtest] = [recall(KEY), readPlaytest()];
  change(playtest);
  const text = JSON.stringify(playtest);
  const setAside = before && !parsed(before) ? { [`${KEY}.unreadable`]: before } : {};
  if (text !== before) keep({ ...setAside, [KEY]: text });
}

// Empties the playtest, and returns a function that undoes that. "Keeping your work" can undo it later.
export function clearPlaytest() {
  const [old, history] = [readPlaytest(), new History(recall, [KEY])];
  history.remember({ before: { [KEY]: recall(KEY) }, said: "Cleared your playtest.", by: KEY });
  keep({ [KEY]: JSON.stringify(empty(old.reader)), ...history.writes });
  return () =>
    changePlaytest((playtest) => {
      for (const name of LISTS) playtest[name].unshift(...old[name]);
      Object.assign(playtest.rules, old.rules);
    });
}

// Returns the file's data: only the entries that the reader has left in, and the rules of those games.
export function playtestFile(page) {
  const playtest = readPlaytest();
  const [notes, games, exercises] = LISTS.map((name) =>
    playtest[name].filter((entry) => !entry.leftOut).map(({ leftOut: _, ...entry }) => entry),
  );
  const rules = Object.fromEntries(games.map((game) => [game.rules, playtest.rules[game.rules]]));
  const { book, playtest: about, edition } = page;
  const head = { format: 1, kind: "witless-playtest", book, title: about.title, edition: edition?.title ?? "" };
  return { ...head, reader: playtest.reader, notes, games, exercises, rules };
}
