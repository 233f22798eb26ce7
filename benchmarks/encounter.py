"""Five riflemen against a vigilante, here and with icepool; then the cost of larger fights.

Both programs start cold, and the target is set on the work that both do: the chance to win. Ours
finds the stalemate and the fighters lost in the same sweep. Rounds, which icepool is not asked for,
get a line of their own.
"""

import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import icepool

from witless import load_rules
from witless.minion.fights import Roster, encounter_odds, from_cast

TARGET = 100
TOLERANCE = 1e-6

COIN = icepool.Die([0, 1])
SUCCESS_IS_A_TEN = icepool.Die({0: 4, 1: 1})
# A state is the vigilante's wounds left, the riflemen still in, and the first one's wounds left.
State = tuple[int, int, int]
DOWN = -99
RIFLEMEN_WIN, VIGILANTE_WINS = (DOWN, 1, 0), (0, 0, 0)


class IcepoolRiflemen:
    """The fight as icepool dice under the book's rules, with every step cached."""

    def __init__(self) -> None:
        self.wounds, self.volley, self.flurry = cache(self._wounds), cache(self._volley), cache(self._flurry)

    def chance(self) -> float:
        steps = (self.rifleman_wakes, self.riflemen_fire, self.vigilante_wakes, self.vigilante_strikes)
        a, b, c, d = (cache(partial(self._unless_over, step)) for step in steps)
        total = 0.0
        for one_round in (a, b, c, d), (c, d, a, b):
            fight = icepool.Die([(14, 5, 10)])
            while fight.probability(RIFLEMEN_WIN) + fight.probability(VIGILANTE_WINS) < 1 - TOLERANCE:
                for step in one_round:
                    fight = fight.map(step, star=False)
            total += float(fight.probability(RIFLEMEN_WIN)) / 2
        return total

    @staticmethod
    def _unless_over(step: Callable[[int, int, int], Any], state: State) -> Any:
        return state if state in (RIFLEMEN_WIN, VIGILANTE_WINS) else step(*state)

    def rifleman_wakes(self, hero: int, men: int, first: int) -> Any:
        if first > 0:
            return hero, men, first
        asleep = (hero, men - 1, 10) if men > 1 else VIGILANTE_WINS
        return (-first < 4 @ COIN).map(lambda awake: (hero, men, first) if awake else asleep)

    def vigilante_wakes(self, hero: int, men: int, first: int) -> Any:
        if hero > 0:
            return hero, men, first
        return (-hero < 5 @ COIN).map(lambda awake: (hero, men, first) if awake else RIFLEMEN_WIN)

    def riflemen_fire(self, hero: int, men: int, first: int) -> Any:
        after = self.volley(hero, men, first <= 1)
        return after.map(lambda left: RIFLEMEN_WIN if left == DOWN else (left, men, first))

    def vigilante_strikes(self, hero: int, men: int, first: int) -> Any:
        after = self.flurry(hero <= 1, men, first)
        return after.map(
            lambda standing, left: (hero, standing, left) if standing else VIGILANTE_WINS, star=True
        )

    @staticmethod
    def _wounds(dice: int, defense: int, weapon: int, wound_on: int, harder: int) -> Any:
        damage_die = icepool.Die({0: wound_on - 1, 1: 10 - wound_on, 2: 1})
        hit = icepool.map(lambda a, b: a if a > b + harder else DOWN, dice @ COIN, defense @ COIN)
        return (hit.map(lambda a: 0 if a == DOWN else weapon + a @ SUCCESS_IS_A_TEN) @ damage_die).simplify()

    def _volley(self, hero: int, men: int, first_is_hurt: bool) -> Any:
        def shot(dice: int, left: int) -> Any:
            if left == DOWN:
                return DOWN
            wounds = self.wounds(dice, 5 if left <= 1 else 7, 8, 7, 1)
            return wounds.map(lambda taken: left - taken if taken < left + 5 else DOWN)

        after = icepool.Die([hero])
        for dice in [4 if first_is_hurt else 6] + [6] * (men - 1):
            after = after.map(partial(shot, dice), star=False)
        return after.simplify()

    def _flurry(self, hero_is_hurt: bool, men: int, first: int) -> Any:
        def blow(standing: int, left: int) -> Any:
            if not standing:
                return 0, 0
            wounds = self.wounds(6 if hero_is_hurt else 8, 4 if left <= 1 else 6, 6, 5, 0)
            return wounds.map(
                lambda taken: (standing, left - taken) if taken < left + 4 else (standing - 1, 10)
            )

        return icepool.Die([(men, first)]).map(blow, star=True, repeat=3).simplify()


def roster(riflemen: int, vigilantes: int) -> Roster:
    return Roster([from_cast("rifleman", count=riflemen), from_cast("vigilante", count=vigilantes)])


def forget() -> None:
    """Empty every cache of the Minion rules, so that each run works from nothing."""
    for name, module in list(sys.modules.items()):
        if name.startswith("witless.minion") and not name.endswith(".cast"):
            for value in vars(module).values():
                getattr(value, "cache_clear", list)()


def timed(call: Callable[[], Any], times: int) -> tuple[float, Any]:
    """The least processor time of several cold runs, and the answer."""
    laps = []
    for _ in range(times):
        forget()
        start = time.process_time()
        answer = call()
        laps.append(time.process_time() - start)
    return min(laps), answer


def peak_megabytes(call: Callable[[], object]) -> float:
    forget()
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> int:
    theirs, expected = timed(lambda: IcepoolRiflemen().chance(), 3)
    ours, odds = timed(partial(encounter_odds, roster(5, 1), rounds=False), 20)
    whole, _ = timed(partial(encounter_odds, roster(5, 1)), 5)
    print(f"5 against 1: icepool {expected:.7f} in {theirs:.2f} s")
    print(f"  wins and losses {odds.wins['minions']:.7f} in {ours * 1e3:.1f} ms, {theirs / ours:.0f}x")
    print(f"  with the distribution of rounds too, {whole * 1e3:.0f} ms, {theirs / whole:.0f}x")
    for size, rounds in ((10, 2), False), ((10, 2), True), ((50, 10), True):
        call = partial(encounter_odds, roster(*size), rounds=rounds)
        seconds, larger = timed(call, 3)
        what = (
            f"{larger.trials:,} fights" if larger.trials else "with rounds" if rounds else "wins and losses"
        )
        print(
            f"{size[0]} against {size[1]}, {larger.method}, {what}: {larger.wins['minions']:.1%} "
            f"in {seconds:.2f} s of one core, {peak_megabytes(call):.1f} MB at the peak"
        )
    long_lived, _ = timed(
        partial(encounter_odds, roster(5, 1), load_rules().changed({"minion.wounds": 50})), 1
    )
    print(
        f"5 against 1 at 50 wounds each, with rounds: {long_lived:.2f} s, {long_lived / whole:.0f}x the usual"
    )
    met = abs(odds.wins["minions"] - expected) < TOLERANCE and theirs / ours >= TARGET
    print(f"Target of {TARGET}x, with the same answer: {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
