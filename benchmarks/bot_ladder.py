"""Each bot against the one below it, in mirror duels of all six fighters.

A rung is met when the whole 95% interval reaches its target. The search bot's rung takes minutes.
"""

import argparse
import sys
import time
from functools import partial
from itertools import pairwise
from statistics import median

from witless import load_rules
from witless.arena import Duel, Match, make_bot
from witless.arena.balance.batches import balance
from witless.arena.balance.tally import Tally
from witless.jobs import finish

# No number in the fighters or the bots was fitted on this seed.
SEED = 90_210
# The bot, the bot below it, the share that it must win, and the duels for each fighter.
RUNGS = (
    ("heuristic", "plain", 0.75, 500),
    ("counter", "heuristic", 0.55, 2000),
    ("search", "counter", 0.60, 24),
)

RULES = load_rules()


def _note_time(times: list[float], _: float) -> None:
    times.append(time.process_time())


def time_search() -> None:
    duel = Duel(Match(RULES, ["knight", "wizard"]), SEED, events=False)
    bots = [make_bot("search", SEED, seat) for seat in (0, 1)]
    decisions, steps = [], []
    while not duel.over:
        thinking = bots[duel.waiting].think(duel.view(duel.waiting))
        times = [time.process_time()]
        duel.play(*finish(thinking, partial(_note_time, times)))
        _note_time(times, 1)
        steps += [later - earlier for earlier, later in pairwise(times)]
        decisions.append(times[-1] - times[0])
    print(
        f"The search bot decides in {median(decisions):.2f} s (at most {max(decisions):.2f}), "
        f"in steps of {1e3 * median(steps):.1f} ms (at most {1e3 * max(steps):.0f})."
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", action="append", choices=[rung[0] for rung in RUNGS], help="only this rung")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    mirrors = [(fighter, fighter) for fighter in RULES.arena.fighters]
    met = True
    for bot, below, target, duels in RUNGS:
        if options.bot and bot not in options.bot:
            continue
        tallies = balance(RULES, duels, SEED, pairs=mirrors, bots=(bot, below), workers=options.workers)
        total = sum(tallies.values(), Tally())
        low, high = total.interval
        met &= low >= target
        print(
            f"{bot} beats {below} {total.rate:.1%} of {total.duels:,} duels "
            f"({low:.1%} to {high:.1%}; target {target:.0%})"
        )
        print("  " + ", ".join(f"{pair[0]} {tally.rate:.0%}" for pair, tally in tallies.items()), flush=True)
        if bot == "search":
            time_search()
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
