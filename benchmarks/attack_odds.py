"""Exact attack odds against the same odds from icepool. Neither side remembers an earlier answer.

Both programs return a distribution of whole-number weights, which is what the target is set on.
The second line also turns every weight into a reduced `Fraction`, on both sides.
"""

import sys
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import icepool

from witless import load_rules
from witless.minion import Attack, attack_odds
from witless.minion.distribution import Distribution

TARGET = 50
POOLS = (6, 5), (30, 30)
ROUNDS = 40

RULES = load_rules()
COIN = icepool.Die([0, 1])
SUCCESS_IS_A_TEN = icepool.Die({0: 4, 1: 1})
RIFLE_DICE, MISS = 8, -1


def icepool_wounds(dice: int, defense: int) -> Any:
    """A rifle against light half armor, under the book's rules."""
    damage_die = icepool.Die({0: 5, 1: 4, 2: 1})
    successes = icepool.map(lambda mine, theirs: mine if mine > theirs else MISS, dice @ COIN, defense @ COIN)
    pool = successes.map(lambda mine: 0 if mine == MISS else RIFLE_DICE + mine @ SUCCESS_IS_A_TEN)
    return pool @ damage_die


def witless_wounds(dice: int, defense: int) -> Distribution:
    attack = Attack(dice=dice, defense=defense, weapon="heavy-ranged", armor="half-light")
    return attack_odds(attack, RULES).wounds


def icepool_fractions(dice: int, defense: int) -> dict[int, Fraction]:
    die = icepool_wounds(dice, defense)
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


def witless_fractions(dice: int, defense: int) -> dict[int, Fraction]:
    return dict(witless_wounds(dice, defense).items())


def seconds(call: Callable[[], object], times: int) -> float:
    start = time.perf_counter()
    for _ in range(times):
        call()
    return (time.perf_counter() - start) / times


def race(theirs: Callable[[], object], ours: Callable[[], object]) -> tuple[float, float]:
    """The best time of each, taken in turns and over spans of like length, so that noise hits both."""
    laps = [(seconds(theirs, 1), seconds(ours, TARGET)) for _ in range(ROUNDS)]
    return min(lap[0] for lap in laps), min(lap[1] for lap in laps)


def line(label: str, theirs: float, ours: float) -> str:
    return f"  {label:14} icepool {theirs * 1e3:6.2f} ms  witless {ours * 1e3:.3f} ms  {theirs / ours:.0f}x"


def main() -> int:
    met = True
    for pools in POOLS:
        equal = icepool_fractions(*pools) == witless_fractions(*pools)
        theirs, ours = race(partial(icepool_wounds, *pools), partial(witless_wounds, *pools))
        slow, quick = race(partial(icepool_fractions, *pools), partial(witless_fractions, *pools))
        met &= equal and theirs / ours >= TARGET
        print(f"{pools[0]} dice against {pools[1]}: fractions {'equal' if equal else 'DIFFER'}")
        print(line("distribution", theirs, ours))
        print(line("all reduced", slow, quick))
    largest = min(seconds(partial(witless_fractions, 200, 200), 1) for _ in range(3))
    print(f"200 dice against 200, all reduced: witless {largest * 1e3:.0f} ms")
    print(f"Target of {TARGET}x for the distribution: {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
