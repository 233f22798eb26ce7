"""How a fighter would do with numbers that it has not played, and how sure that is.

The guess of `pace` comes first. A Gaussian process over all that was played then corrects it:
once for what it gets wrong against all foes alike, and again for each foe.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import exp, fsum, hypot, log, sqrt
from operator import mul, sub
from statistics import fmean
from typing import NamedTuple

from witless.arena.balance.cholesky import Cholesky
from witless.arena.balance.dials import Dial, turned
from witless.arena.balance.pace import ODDS_PER_PACE, Habits, guessed_odds
from witless.arena.balance.tally import Tally
from witless.arena.engine.match import Match
from witless.rules import Rules

# The value of each dial.
Numbers = tuple[int, ...]

# These are standard deviations, in log-odds. The guess for one step of a dial errs by a share of itself,
# and by an amount that it cannot see: more for stats and gear, which sway tactics, and most for a distance.
_SHARE_ERROR = {"fighters": 0.45, "weapons": 0.55, "armor": 0.45, "constants": 0.45}
_LEAST_SHARE_ERROR, _LEAST_ERROR, _GEAR_ERROR, _DISTANCE_ERROR = 0.25, 0.02, 0.07, 0.14
# How far the whole guess, and its guess for Wounds, may be out of scale.
_SCALE_ERROR, _WOUNDS_ERROR = 0.3, 0.15
# What a change of tactics can add, and the sum of the dials' variances at which one is likely.
_CLIFF, _CLIFF_AT = 0.18, 0.06
_ANY_LEVEL = 3.0
# Against one foe, the guess errs by about this share of the variance that it has against all alike.
# It is small for most fighters, and large for one whose bot is torn between tactics. The duels tell which.
_ROUGHNESS = 0.06, 0.2, 0.5, 1.2


@dataclass
class Played:
    """The duels of one set of numbers, by foe."""

    numbers: Numbers
    tallies: dict[str, Tally]
    habits: dict[str, Habits]


class Outlook(NamedTuple):
    """The log-odds against each foe. Their standard deviation has a part in `common`, and one for `each`."""

    odds: list[float]
    common: float
    each: float

    @property
    def doubt(self) -> float:
        return hypot(self.common, self.each)


def log_odds(tally: Tally) -> float:
    wins = tally.rate * tally.duels
    return log((wins + 1) / (tally.duels - wins + 1))


def _luck(tally: Tally) -> float:
    """The variance of `log_odds`."""
    wins = tally.rate * tally.duels
    return 1 / (wins + 1) + 1 / (tally.duels - wins + 1)


class Guess:
    """What turning each dial away from `anchor` should add, if everyone keeps the habits seen there."""

    def __init__(self, rules: Rules, fighter: str, dials: Sequence[Dial], anchor: Played) -> None:
        self.rules, self.fighter, self.dials, self.anchor = rules, fighter, dials, anchor
        self.effect = cache(self._effect)
        self._at_anchor = self._odds(anchor.numbers)
        self._nothing = (0.0,) * len(anchor.tallies)

    def _odds(self, numbers: Numbers) -> list[float]:
        rules = turned(self.rules, self.fighter, dict(zip(self.dials, numbers, strict=True))).rules
        return [
            guessed_odds(Match(rules, (self.fighter, foe)), self.anchor.habits[foe], tally.duels)
            for foe, tally in self.anchor.tallies.items()
        ]

    def _effect(self, place: int, number: int) -> Sequence[float]:
        numbers, name = self.anchor.numbers, self.dials[place].name
        # Habits at the edge of a range would change with it, so the guess knows nothing of that.
        if number == numbers[place] or name == "long_range":
            return self._nothing
        if name == "wounds":
            return (ODDS_PER_PACE * log(number / numbers[place]),) * len(self._nothing)
        odds = self._odds((*numbers[:place], number, *numbers[place + 1 :]))
        return tuple(map(sub, odds, self._at_anchor))

    def gain(self, numbers: Numbers) -> list[float]:
        moved = (self.effect(place, n) for place, n in enumerate(numbers) if n != self.anchor.numbers[place])
        return [sum(parts) for parts in zip(self._nothing, *moved, strict=True)]

    def error(self, place: int) -> float:
        """The variance of the guess for a change of 1 in a dial."""
        dial, now = self.dials[place], self.anchor.numbers[place]
        other = min(dial.high, now + dial.step) if now < dial.high else max(dial.low, now - dial.step)
        guessed = fmean(effect**2 for effect in self.effect(place, other))
        share = _SHARE_ERROR.get(dial.table, _LEAST_SHARE_ERROR)
        unseen = _GEAR_ERROR if dial.table in _SHARE_ERROR else _LEAST_ERROR
        if dial.is_distance:
            unseen = _DISTANCE_ERROR if dial.table in _SHARE_ERROR else _DISTANCE_ERROR / 2
        return (share**2 * guessed + unseen**2) / dial.step


class _Position(NamedTuple):
    """How some numbers differ from the anchor's.

    `moved` holds the variance that each dial adds, signed by the way it was turned, and `error` their sum.
    The guess gives them a `gain` against each foe, of which `by_wounds` is due to Wounds.
    """

    moved: Mapping[int, float]
    error: float
    gain: list[float]
    by_wounds: float
    by_the_rest: float


def _alike(one: _Position, other: _Position, roughness: float) -> tuple[float, float]:
    """The covariance of two guesses' errors: of the part common to all foes, and of each foe's own."""
    shared, theirs = 0.0, other.moved
    for place, mine in one.moved.items():
        if place in theirs and mine * theirs[place] > 0:
            shared += min(abs(mine), abs(theirs[place]))
    apart = one.error + other.error - 2 * shared
    by_dials = shared + _CLIFF**2 * exp(-apart / _CLIFF_AT)
    by_wounds = _WOUNDS_ERROR**2 * one.by_wounds * other.by_wounds
    common = by_dials + by_wounds + _SCALE_ERROR**2 * one.by_the_rest * other.by_the_rest
    return _ANY_LEVEL**2 + common, _ANY_LEVEL**2 + roughness * by_dials + by_wounds / 4


def _with_luck(covariances: Sequence[Sequence[float]], luck: Sequence[float]) -> Cholesky:
    return Cholesky([[*row[:n], row[n] + luck[n]] for n, row in enumerate(covariances)])


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return fsum(map(mul, one, other))


class Forecast:
    def __init__(self, guess: Guess, played: Sequence[Played]) -> None:
        self.guess = guess
        names, foes = [dial.name for dial in guess.dials], list(guess.anchor.tallies)
        self.wounds_place = names.index("wounds") if "wounds" in names else None
        self._errors = {place: guess.error(place) for place, name in enumerate(names) if name != "wounds"}
        self._known = [self._position(each.numbers) for each in played]
        luck = [[_luck(each.tallies[foe]) for foe in foes] for each in played]
        misses = [
            [log_odds(each.tallies[foe]) - gain for foe, gain in zip(foes, known.gain, strict=True)]
            for each, known in zip(played, self._known, strict=True)
        ]
        own_misses = [[row[foe] - fmean(row) for row in misses] for foe in range(len(foes))]
        usual_luck = [fmean(row) for row in luck]

        def surprise(roughness: float) -> float:
            fit = _with_luck(self._covariances(roughness, 1), usual_luck)
            return sum(map(fit.surprise, own_misses)) + roughness

        self._roughness = min(_ROUGHNESS, key=surprise)
        common, own = (self._covariances(self._roughness, part) for part in (0, 1))
        self._common = _with_luck(common, [each / len(foes) for each in usual_luck])
        self._own = _with_luck(own, usual_luck)
        self._common_weights = self._common.solve([fmean(row) for row in misses])
        self._own_weights = [
            _with_luck(own, [row[foe] for row in luck]).solve(its) for foe, its in enumerate(own_misses)
        ]
        # By dial, how much it might do: the running total of its standard error.
        self.sway = list(accumulate(sqrt(guess.error(place)) for place in range(len(names))))
        self.outlook = cache(self._outlook)

    def _covariances(self, roughness: float, part: int) -> list[list[float]]:
        """The lower triangle, which is all that `Cholesky` reads."""
        known = self._known
        return [
            [_alike(one, other, roughness)[part] for other in known[: n + 1]] for n, one in enumerate(known)
        ]

    def _position(self, numbers: Numbers) -> _Position:
        anchor, place = self.guess.anchor.numbers, self.wounds_place
        moved = {n: by * error for n, error in self._errors.items() if (by := numbers[n] - anchor[n])}
        gain = self.guess.gain(numbers)
        by_wounds = 0.0 if place is None else self.guess.effect(place, numbers[place])[0]
        return _Position(moved, sum(map(abs, moved.values())), gain, by_wounds, fmean(gain) - by_wounds)

    def _outlook(self, numbers: Numbers) -> Outlook:
        here = self._position(numbers)
        common, own = zip(*[_alike(here, known, self._roughness) for known in self._known], strict=True)
        level = _dot(common, self._common_weights)
        odds = [
            gain + level + _dot(own, each) for gain, each in zip(here.gain, self._own_weights, strict=True)
        ]
        explained = self._common.halfway(common), self._own.halfway(own)
        doubts = (
            sqrt(max(0, prior - _dot(e, e)))
            for prior, e in zip(_alike(here, here, self._roughness), explained, strict=True)
        )
        return Outlook(odds, *doubts)
