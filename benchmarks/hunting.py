"""How often the bots draw against a foe who only waits, or only runs: each fighter after each, on each map.

The runner plays the solved chase perfectly. Where that lets it keep away for ever, the duels are counted
apart, and played again with runners winded.
"""

import sys
from collections import defaultdict
from itertools import product
from typing import NamedTuple

from witless import load_rules
from witless.arena import Duel, Match, make_bot
from witless.arena.bots.probes.passive import Runner, Waiter
from witless.arena.chase import can_escape
from witless.jobs import run_batches

DUELS, MOST_DRAWS, WINDED_AFTER = 60, 0.05, 3
SEED = 7_000
RULES = load_rules()


class Case(NamedTuple):
    bot: str
    foe: str
    fighters: tuple[str, ...]
    map_id: str


def draws(case: Case) -> float:
    rules = RULES.changed({"arena.winded_after": WINDED_AFTER}) if "winded" in case.foe else RULES
    match = Match(rules, case.fighters, map_id=case.map_id)
    players = make_bot(case.bot).choose, (Waiter() if case.foe == "waiter" else Runner()).choose
    drawn = 0
    for number in range(DUELS):
        duel = Duel(match, SEED + number, events=False, swap_starts=number % 2 == 1)
        duel.play_out(players, trusted=True)
        drawn += not duel.winners
    return drawn / DUELS


def main() -> int:
    cases = []
    for bot, map_id in product(("heuristic", "counter"), RULES.arena.maps):
        for pair in product(RULES.arena.fighters, repeat=2):
            free = can_escape(Match(RULES, pair, map_id=map_id))
            runners = ("runner who can escape", "the same, winded") if free else ("runner who can be caught",)
            cases += [Case(bot, foe, pair, map_id) for foe in ("waiter", *runners)]
    groups = defaultdict(list)
    for case, share in zip(cases, run_batches(draws, cases), strict=True):
        groups[case.bot, case.foe].append((share, case))
    met = True
    for (bot, foe), results in groups.items():
        worst, case = max(results)
        mean = sum(share for share, _ in results) / len(results)
        where = f"{' after '.join(case.fighters)} on {case.map_id}"
        print(f"{bot:10}{foe:26}{mean:6.1%} drawn; the worst of {len(results)} cases {worst:.1%} ({where})")
        met &= worst < MOST_DRAWS or foe == "runner who can escape"
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
