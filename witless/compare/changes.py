"""The records in which a game reports what a change of rules did, and the statistics behind them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Exact odds that pass through floats differ by less than this when nothing has changed.
ROUNDING = 1e-9

Verdict = Literal["same", "changed", "noise", "unpaired"]


class Sampling(NamedTuple):
    """How a game should sample what it cannot work out exactly."""

    duels: int
    seed: int
    executor: Executor | None = None
    workers: int | None = None
    batch_size: int | None = None


@dataclass(frozen=True)
class Change:
    """One figure under both sets of rules; `None` where one set lacks the gear or fighter.

    Luck alone could move a sampled figure by `noise`. It is 0 for an exact one.
    """

    before: float | None
    after: float | None
    noise: float = 0.0
    is_chance: bool = field(default=True, compare=False)

    @property
    def verdict(self) -> Verdict:
        if self.before is None or self.after is None:
            return "unpaired"
        moved = abs(self.after - self.before)
        if self.noise:
            return "changed" if moved > self.noise else "noise"
        return "changed" if moved > ROUNDING else "same"


# The figures of each case: by the case's name, and then by the figure's key.
Cases = Mapping[str, Mapping[str, Change]]


class Section(NamedTuple):
    """One table of a comparison. `column` heads the cases' names, and `figures` gives each key's heading."""

    title: str
    column: str
    figures: Mapping[str, str]
    note: str
    cases: Cases
    # What to print for each case whose key holds an id.
    labels: Mapping[str, str] = MappingProxyType({})


class Estimate(NamedTuple):
    value: float
    variance: float = 0.0


def estimate_rate(rate: float, trials: int) -> Estimate:
    """Estimate a chance from `trials`, or take it as exact if there were none.

    A win and a loss are added to the variance (Agresti and Caffo), so a clean sweep has noise too.
    """
    if not trials:
        return Estimate(rate)
    padded = (rate * trials + 1) / (trials + 2)
    return Estimate(rate, padded * (1 - padded) / (trials + 2))


def noise_factor(among: int) -> float:
    """Return the standard errors that luck exceeds once in twenty, in any of so many figures (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.05 / 2 / among)


def change_between(
    before: Estimate | None, after: Estimate | None, among: int, is_chance: bool = True
) -> Change:
    """Compare two estimates. The more figures they are `among`, the wider the margin for noise."""
    noise = noise_factor(among) * sqrt(before.variance + after.variance) if before and after else 0.0
    return Change(before.value if before else None, after.value if after else None, noise, is_chance)
