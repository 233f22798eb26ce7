// Has a second Python work out the text under house rules. Only readers who have some load this.

import { tabText } from "../../../kit/js/storage.js";
import { Python } from "../page/python.js";
import { Text } from "./rewriting.js";

export { Text };

async function fetchPlan(url) {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) throw new Error("The chapter could not be fetched.");
  return response.json();
}

// Runs the chapters whose plans are at `addresses`. `hear` gets the news of each place in them.
export async function runChapters(page, addresses, houseRules, { widgets = false, describe = false, hear, signal }) {
  const chapters = await Promise.all(addresses.map((address) => fetchPlan(page.root + address)));
  signal.throwIfAborted();
  const text = { book: "/book", chapters, houseRules, widgets, describe };
  const code = [...new Set(chapters.flatMap((each) => each.code))];
  const python = new Python({ ...page, code, imports: chapters.flatMap((each) => each.libraries), folder: "/book", text }, "text");
  try {
    await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      python.onNews((news) => (news.type === "unreadable" ? reject(new Error(news.cause)) : signal.aborted || hear(news)));
      python.started.then(resolve, reject);
    });
  } finally {
    python.stop();
  }
}

// The same for this page. The tab keeps the answer, so that a reload or Back needs no Python.
export async function runPage(page, houseRules, hear, signal, keptAs = "text") {
  const kept = tabText(keptAs, true);
  const key = JSON.stringify([page.plan, page.folders.python, page.folders.index, houseRules]);
  if (kept.read()?.startsWith(key)) return JSON.parse(kept.read().slice(key.length)).forEach(hear);
  const heard = [];
  await runChapters(page, [page.plan], houseRules, { signal, hear: (news) => (heard.push(news), hear(news)) });
  if (!heard.some((news) => news.failed)) kept.write(key + JSON.stringify(heard));
}
