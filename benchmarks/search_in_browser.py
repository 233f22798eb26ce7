"""How long the search bot takes to answer in Chromium, and how the page responds meanwhile.

It plays whole duels on a built page, and uses a second widget once during each of the bot's decisions.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from tests.books import cell, plain_host, small_book
from tests.browser.reader import Reader, chromium
from witless import load_rules
from witless.arena import Duel, Match
from witless.arena.bots import seat_bots
from witless_widgets.site.build import build
from witless_widgets.site.source.project import Project

ANSWER_MS = 600
RESPONSE_MS = 200
DUELS = [("knight", "ranger"), ("barbarian", "wizard"), ("cleric", "rogue")]

CHAPTER = """---
jupytext:
  text_representation: {extension: .md, format_name: myst}
kernelspec: {display_name: Python 3, language: python, name: python3}
---

# Search
"""

# Runs in the page, so that the times hold none of the driver's own delays.
PLAY = """async (number) => {
  const game = document.querySelectorAll('[data-widget=PlayDuel]')[number];
  const other = document.querySelector('[data-widget=CardClash]');
  const until = (panel, holds) => new Promise((done, fail) => {
    setTimeout(() => fail(new Error(`The page never reached ${holds}`)), 60000);
    const check = () => holds() && (watcher.disconnect(), done());
    const watcher = new MutationObserver(check);
    watcher.observe(panel.closest('.w-host'), {subtree: true, attributes: true, childList: true});
    check();
  });
  const idle = (panel) => until(panel, () => panel.closest('.w-host').ariaBusy === 'false');
  const tap = (element) => element.dispatchEvent(new MouseEvent('click', {bubbles: true}));
  const last = (selector) => [...game.querySelectorAll(selector)].at(-1);
  const times = {answers: [], responses: [], frames: []};
  let playing = true, before = performance.now();
  requestAnimationFrame(function frame() {
    times.frames.push(performance.now() - before);
    before = performance.now();
    if (playing) requestAnimationFrame(frame);
  });
  game.scrollIntoView();
  tap(last('.w-primary'));
  await until(game, () => last('.a-shown'));
  while (!last('.a-result')) {
    if (last('.a-awake')) {
      // A button takes no press until a reader could have seen it.
      for (const panel of [game, other]) await until(panel, () => !panel.querySelector('[data-unseen]'));
      const picked = last('.a-pick[aria-pressed=true]');
      tap(last(picked ? '.a-ending, .a-square' : '.a-pick[aria-disabled=false]'));
      await idle(game);
      continue;
    }
    const [start, step] = [performance.now(), last('.a-shown').dataset.key];
    const answered = until(game, () => last('.a-shown').dataset.key !== step).then(() => performance.now());
    await new Promise((done) => setTimeout(done, 30 + 60 * Math.random()));
    const asked = performance.now();
    tap(other.querySelector('.a-answer[aria-pressed=false]:not([data-unseen])'));
    await idle(other);
    times.responses.push(performance.now() - asked);
    times.answers.push(await answered - start);
  }
  playing = false;
  return times;
}"""


def in_browser() -> dict[str, list[float]]:
    games = [f'PlayDuel(a="{a}", b="{b}", b_player="search", pace="instant", seed=1)' for a, b in DUELS]
    sources = ["from witless_widgets.arena import CardClash, PlayDuel", "CardClash()", *games]
    times: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        book = small_book(Path(folder), {"index": CHAPTER + "".join(map(cell, sources))})
        with plain_host(build(Project.find(start=book), book / "site")) as url, chromium() as browser:
            page = Reader(browser, url).open("index")
            for number in range(len(DUELS)):
                for name, measured in page.evaluate(PLAY, number).items():
                    times.setdefault(name, []).extend(measured)
    return times


def natively() -> list[float]:
    times = []
    for fighters in DUELS:
        duel = Duel(Match(load_rules(), fighters), 1)
        bots = seat_bots(duel.match, ["plain", "search"], 1)
        while not duel.over:
            seat, start = duel.waiting, time.perf_counter()
            duel.play(*bots[seat].decide(duel.view(seat)))
            if seat:
                times.append(1000 * (time.perf_counter() - start))
    return times


def main() -> int:
    times, native = in_browser(), natively()
    print(f"{'milliseconds':<34}{'median':>8}{'95%':>8}{'longest':>9}{'count':>7}")
    for label, measured in (
        ("The bot's answer, in the browser", times["answers"]),
        ("The bot's answer, natively", native),
        ("Another widget's response", times["responses"]),
        ("From frame to frame", times["frames"]),
    ):
        high = quantiles(measured, n=20, method="inclusive")[-1]
        print(f"{label:<34}{median(measured):8.0f}{high:8.0f}{max(measured):9.0f}{len(measured):7}")
    answer, response = median(times["answers"]), median(times["responses"])
    print(f"The browser takes {answer / median(native):.1f} times as long as native Python.")
    print(f"Another widget responds in {response / answer:.0%} of the bot's time.")
    met = answer <= ANSWER_MS and response <= RESPONSE_MS
    print(f"{'Met' if met else 'Missed'}: medians of {ANSWER_MS} ms to answer, {RESPONSE_MS} ms to respond.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
