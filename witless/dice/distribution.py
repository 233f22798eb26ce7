"""The odds of each outcome of a roll, exact or sampled."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import sqrt
from numbers import Real
from typing import Any

from witless.errors import WitlessError, shown, unknown
from witless.stats import Z_95

SAMPLES = 20_000


def sampling_text(trials: int) -> str:
    """Say how far odds from this many random trials can be trusted."""
    sample = f"{trials:,}" if trials >= SAMPLES else f"only the first {trials:,} of {SAMPLES:,}"
    return (
        f"There are too many cases to count exactly, so these odds come from {sample} random trials. "
        f"A chance may be off by about {100 * Z_95 * sqrt(0.25 / trials):.1f} points."
    )


@dataclass(frozen=True)
class Odds:
    """A distribution. `weights` counts the ways to get each outcome, lowest or worst first.

    Unless the odds are `exact`, it counts how often each came up in `total` trials: `SAMPLES`, once finished.
    """

    weights: Mapping[Any, int]
    exact: bool = True
    # Whether the order of the outcomes means something: they are numbers, or their author ranked them.
    ranked: bool = True

    @cached_property
    def total(self) -> int:
        return sum(self.weights.values())

    @cached_property
    def numeric(self) -> bool:
        return all(isinstance(each, Real) and not isinstance(each, bool) for each in self.weights)

    def _check(self, outcome: Hashable) -> None:
        """Refuse a word that is no outcome, since a misspelling would read as a chance of nothing."""
        if outcome in self.weights or (self.numeric and isinstance(outcome, Real)):
            return
        advice = "" if self.ranked else " If it is possible with other dice or rules, list it in `outcomes`."
        raise WitlessError(f"{unknown('outcome', outcome, map(str, self.weights))}{advice}")

    def chance(self, *outcomes: Hashable) -> Fraction:
        """Return the chance of getting any of these outcomes."""
        for outcome in outcomes:
            self._check(outcome)
        return Fraction(sum(self.weights.get(each, 0) for each in set(outcomes)), self.total)

    def at_least(self, outcome: Any) -> Fraction:
        """Return the chance of this outcome or a higher one."""
        self._check(outcome)
        if not self.ranked:
            raise WitlessError(f"To know what beats {shown(outcome)}, list `outcomes` from worst to best.")
        order = list(self.weights)
        higher = (
            (each for each in order if each >= outcome) if self.numeric else order[order.index(outcome) :]
        )
        return Fraction(sum(self.weights[each] for each in higher), self.total)

    def at_most(self, outcome: Any) -> Fraction:
        """Return the chance of this outcome or a lower one."""
        return 1 - self.at_least(outcome) + self.chance(outcome)

    def _need_numbers(self) -> None:
        if not self.numeric:
            raise WitlessError(f"That needs outcomes which are numbers, not {shown(list(self.weights))}.")

    @cached_property
    def mean(self) -> Fraction:
        self._need_numbers()
        return Fraction(sum(_as_rational(each) * ways for each, ways in self.weights.items()), self.total)

    @cached_property
    def deviation(self) -> float:
        """Return the standard deviation."""
        mean = float(self.mean)
        return sqrt(sum((each - mean) ** 2 * (ways / self.total) for each, ways in self.weights.items()))

    def quantile(self, share: float) -> Any:
        """Return the lowest outcome that at least `share` of all rolls do not exceed. 0.5 is the median."""
        top, bottom = share.as_integer_ratio()
        reached = zip(self.weights, accumulate(self.weights.values()), strict=True)
        return next(outcome for outcome, ways in reached if ways and ways * bottom >= top * self.total)

    def beats(self, other: "Odds") -> Fraction:
        """Return the chance of rolling higher than a separate roll with the odds `other`."""
        self._need_numbers()
        other._need_numbers()
        wins = lower = 0
        for outcome in sorted({*self.weights, *other.weights}):
            wins += self.weights.get(outcome, 0) * lower
            lower += other.weights.get(outcome, 0)
        return Fraction(wins, self.total * other.total)


def _as_rational(number: int | float | Fraction) -> int | Fraction:
    return Fraction(number) if isinstance(number, float) else number
