"""Predict how a fighter would do with numbers that it has not played, and how uncertain that is.

The model is a Gaussian process whose prior mean is the quick estimate of `estimate.py`. It has one term for
that estimate's error against all foes alike, and one more for each foe.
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
from witless.arena.balance.estimate import ODDS_PER_PACE, ActionCounts, estimate_log_odds
from witless.arena.balance.parameters import Parameter, with_numbers
from witless.arena.balance.tally import Tally
from witless.arena.engine.match import Match
from witless.rules import Rules

# The value of each parameter.
Numbers = tuple[int, ...]

# These are standard deviations, in log-odds. The estimate for one step of a parameter errs by a share of
# itself, plus a fixed amount: larger for stats and gear, which change tactics, and largest for a distance.
_SHARE_ERROR = {"fighters": 0.45, "weapons": 0.55, "armor": 0.45, "constants": 0.45}
_LEAST_SHARE_ERROR, _LEAST_ERROR, _GEAR_ERROR, _DISTANCE_ERROR = 0.25, 0.02, 0.07, 0.14
# How far the whole estimate, and its estimate for Wounds, may be out of scale.
_SCALE_ERROR, _WOUNDS_ERROR = 0.3, 0.15
# What a change of tactics can add, and the sum of the parameters' variances at which one is likely.
_TACTICS_ERROR, _TACTICS_SCALE = 0.18, 0.06
_INTERCEPT_ERROR = 3.0
# Against one foe, the estimate errs by about this share of the variance that it has against all alike.
# It is small for most fighters, and large for one whose bot is torn between tactics. The duels tell which.
_ROUGHNESS = 0.06, 0.2, 0.5, 1.2


@dataclass
class Observation:
    """The duels of one set of numbers, by foe."""

    numbers: Numbers
    tallies: dict[str, Tally]
    counts: dict[str, ActionCounts]


class Prediction(NamedTuple):
    """The log-odds against each foe. Their standard deviation has a part in `common`, and one for `each`."""

    odds: list[float]
    common: float
    each: float

    @property
    def uncertainty(self) -> float:
        return hypot(self.common, self.each)


def log_odds(tally: Tally) -> float:
    wins = tally.rate * tally.duels
    return log((wins + 1) / (tally.duels - wins + 1))


def _log_odds_variance(tally: Tally) -> float:
    """Return the variance of `log_odds`."""
    wins = tally.rate * tally.duels
    return 1 / (wins + 1) + 1 / (tally.duels - wins + 1)


class Prior:
    """What changing each parameter from `anchor` should add, if the bots act as they did there."""

    def __init__(
        self, rules: Rules, fighter: str, parameters: Sequence[Parameter], anchor: Observation
    ) -> None:
        self.rules, self.fighter, self.parameters, self.anchor = rules, fighter, parameters, anchor
        self.effect = cache(self._effect)
        self._at_anchor = self._odds(anchor.numbers)
        self._nothing = (0.0,) * len(anchor.tallies)

    def _odds(self, numbers: Numbers) -> list[float]:
        rules = with_numbers(self.rules, self.fighter, dict(zip(self.parameters, numbers, strict=True))).rules
        return [
            estimate_log_odds(Match(rules, (self.fighter, foe)), self.anchor.counts[foe], tally.duels)
            for foe, tally in self.anchor.tallies.items()
        ]

    def _effect(self, place: int, number: int) -> Sequence[float]:
        numbers, name = self.anchor.numbers, self.parameters[place].name
        # A new long range would change where the bots stand, which the estimate cannot predict.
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
        """Return the variance of the estimate for a change of 1 in a parameter."""
        parameter, now = self.parameters[place], self.anchor.numbers[place]
        other = (
            min(parameter.high, now + parameter.step)
            if now < parameter.high
            else max(parameter.low, now - parameter.step)
        )
        guessed = fmean(effect**2 for effect in self.effect(place, other))
        share = _SHARE_ERROR.get(parameter.table, _LEAST_SHARE_ERROR)
        unseen = _GEAR_ERROR if parameter.table in _SHARE_ERROR else _LEAST_ERROR
        if parameter.is_distance:
            unseen = _DISTANCE_ERROR if parameter.table in _SHARE_ERROR else _DISTANCE_ERROR / 2
        return (share**2 * guessed + unseen**2) / parameter.step


class _Position(NamedTuple):
    """How some numbers differ from the anchor's.

    `moved` holds the variance that each parameter adds, with the sign of its change. `error` is their sum.
    The estimate gives them a `gain` against each foe, of which `by_wounds` is due to Wounds.
    """

    moved: Mapping[int, float]
    error: float
    gain: list[float]
    by_wounds: float
    by_the_rest: float


def _covariance(one: _Position, other: _Position, roughness: float) -> tuple[float, float]:
    """Return the covariance of two estimates' errors: the part common to all foes, and each foe's own."""
    shared, theirs = 0.0, other.moved
    for place, mine in one.moved.items():
        if place in theirs and mine * theirs[place] > 0:
            shared += min(abs(mine), abs(theirs[place]))
    apart = one.error + other.error - 2 * shared
    by_parameters = shared + _TACTICS_ERROR**2 * exp(-apart / _TACTICS_SCALE)
    by_wounds = _WOUNDS_ERROR**2 * one.by_wounds * other.by_wounds
    common = by_parameters + by_wounds + _SCALE_ERROR**2 * one.by_the_rest * other.by_the_rest
    return _INTERCEPT_ERROR**2 + common, _INTERCEPT_ERROR**2 + roughness * by_parameters + by_wounds / 4


def _factor_with_noise(covariances: Sequence[Sequence[float]], noise: Sequence[float]) -> Cholesky:
    return Cholesky([[*row[:n], row[n] + noise[n]] for n, row in enumerate(covariances)])


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return fsum(map(mul, one, other))


class Model:
    """The Gaussian process, fitted to every observation so far."""

    def __init__(self, prior: Prior, played: Sequence[Observation]) -> None:
        self.prior = prior
        names, foes = [parameter.name for parameter in prior.parameters], list(prior.anchor.tallies)
        self.wounds_place = names.index("wounds") if "wounds" in names else None
        self._errors = {place: prior.error(place) for place, name in enumerate(names) if name != "wounds"}
        self._known = [self._position(each.numbers) for each in played]
        noise = [[_log_odds_variance(each.tallies[foe]) for foe in foes] for each in played]
        residuals = [
            [log_odds(each.tallies[foe]) - gain for foe, gain in zip(foes, known.gain, strict=True)]
            for each, known in zip(played, self._known, strict=True)
        ]
        own_residuals = [[row[foe] - fmean(row) for row in residuals] for foe in range(len(foes))]
        mean_noise = [fmean(row) for row in noise]

        def negative_log_likelihood(roughness: float) -> float:
            fit = _factor_with_noise(self._covariances(roughness, 1), mean_noise)
            return sum(map(fit.negative_log_likelihood, own_residuals)) + roughness

        self._roughness = min(_ROUGHNESS, key=negative_log_likelihood)
        common, own = (self._covariances(self._roughness, part) for part in (0, 1))
        self._common = _factor_with_noise(common, [each / len(foes) for each in mean_noise])
        self._own = _factor_with_noise(own, mean_noise)
        self._common_weights = self._common.solve([fmean(row) for row in residuals])
        self._own_weights = [
            _factor_with_noise(own, [row[foe] for row in noise]).solve(its)
            for foe, its in enumerate(own_residuals)
        ]
        # By parameter, how much it might do: the running total of its standard error.
        self.cumulative_errors = list(accumulate(sqrt(prior.error(place)) for place in range(len(names))))
        self.predict = cache(self._predict)

    def _covariances(self, roughness: float, part: int) -> list[list[float]]:
        """Return the lower triangle, which is all that `Cholesky` reads."""
        known = self._known
        return [
            [_covariance(one, other, roughness)[part] for other in known[: n + 1]]
            for n, one in enumerate(known)
        ]

    def _position(self, numbers: Numbers) -> _Position:
        anchor, place = self.prior.anchor.numbers, self.wounds_place
        moved = {n: by * error for n, error in self._errors.items() if (by := numbers[n] - anchor[n])}
        gain = self.prior.gain(numbers)
        by_wounds = 0.0 if place is None else self.prior.effect(place, numbers[place])[0]
        return _Position(moved, sum(map(abs, moved.values())), gain, by_wounds, fmean(gain) - by_wounds)

    def _predict(self, numbers: Numbers) -> Prediction:
        here = self._position(numbers)
        common, own = zip(*[_covariance(here, known, self._roughness) for known in self._known], strict=True)
        level = _dot(common, self._common_weights)
        odds = [
            gain + level + _dot(own, each) for gain, each in zip(here.gain, self._own_weights, strict=True)
        ]
        explained = self._common.forward_substitute(common), self._own.forward_substitute(own)
        uncertainties = (
            sqrt(max(0, prior - _dot(e, e)))
            for prior, e in zip(_covariance(here, here, self._roughness), explained, strict=True)
        )
        return Prediction(odds, *uncertainties)
