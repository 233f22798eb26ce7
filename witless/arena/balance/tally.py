"""The count of many duels, and the figures that are read from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from math import log, sqrt
from statistics import fmean, harmonic_mean, median

from witless.arena.combos import COMBOS
from witless.stats import wilson

Pairing = tuple[str, str]

# The bound of `verdict` is at its tightest near fifteen times this many duels.
_TUNED_FOR = 100


@dataclass(frozen=True)
class Tally:
    """What happened in some duels between side 0 (`a`) and side 1 (`b`). Tallies add with `+`.

    `lengths` counts duels by their rounds, and `abilities` those in which a side showed a combo.
    """

    a_wins: int = 0
    b_wins: int = 0
    draws: int = 0
    first_player_wins: int = 0
    turns: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    abilities: Counter[tuple[int, str]] = field(default_factory=Counter)

    def __add__(self, other: Tally) -> Tally:
        return Tally(**{name: count + getattr(other, name) for name, count in vars(self).items()})

    @property
    def duels(self) -> int:
        return self.a_wins + self.b_wins + self.draws

    @property
    def rate(self) -> float:
        """The share of the duels that `a` won, with a draw as half a win. One half if there are none."""
        return (self.a_wins + self.draws / 2) / self.duels if self.duels else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of `rate`."""
        return wilson(self.a_wins + self.draws / 2, self.duels)

    @property
    def first_player_rate(self) -> float:
        """The share of the duels won by whoever won the initiative, with a draw as half a win."""
        return (self.first_player_wins + self.draws / 2) / self.duels if self.duels else 0.5

    @property
    def first_player_interval(self) -> tuple[float, float]:
        return wilson(self.first_player_wins + self.draws / 2, self.duels)

    @property
    def median_rounds(self) -> float:
        return float(median(self.lengths.elements())) if self.duels else 0.0


def reversed_tally(tally: Tally) -> Tally:
    """Return the same duels, as `b` saw them."""
    abilities = Counter({(1 - side, combo): uses for (side, combo), uses in tally.abilities.items()})
    return replace(tally, a_wins=tally.b_wins, b_wins=tally.a_wins, abilities=abilities)


def records(tallies: Mapping[Pairing, Tally]) -> dict[str, dict[str, Tally]]:
    """Index the tallies by fighter and foe, each from that fighter's side."""
    seen: dict[str, dict[str, Tally]] = {}
    for (a, b), tally in tallies.items():
        seen.setdefault(b, {})[a] = reversed_tally(tally)
        seen.setdefault(a, {})[b] = tally
    return seen


def overall(tallies: Collection[Tally]) -> Tally:
    """Pool a fighter's wins, losses and draws, weighing each foe alike however often it was played.

    It counts as many duels as would give the same margin of error.
    """
    duels = round(len(tallies) * harmonic_mean([tally.duels for tally in tallies]))
    wins = round(duels * fmean(tally.a_wins / tally.duels for tally in tallies))
    draws = min(duels - wins, round(duels * fmean(tally.draws / tally.duels for tally in tallies)))
    return Tally(wins, duels - wins - draws, draws)


def margin_of_error(tally: Tally) -> float:
    """Return half the width of the 95% interval of a win rate."""
    low, high = tally.interval
    return (high - low) / 2


def verdict(tally: Tally, among: int = 1) -> int:
    """Return 1 if `a` is surely ahead, -1 if surely behind, and 0 while luck could still explain it.

    Between equal sides, the chance of a verdict in any of `among` tallies is under one in twenty, however
    often they are looked at as they grow. The bound is Robbins's normal mixture, shared out by Bonferroni.
    """
    lead = tally.a_wins - tally.b_wins
    spread = tally.duels + _TUNED_FOR
    bound = sqrt(spread * log(spread / _TUNED_FOR * (among / 0.05) ** 2))
    return (lead > bound) - (lead < -bound)


def ability_use(
    tallies: Mapping[Pairing, Tally], combos: Collection[str] = COMBOS
) -> dict[str, dict[str, float]]:
    """Return the share of each fighter's duels in which it used each ability, by fighter and combo."""
    duels: Counter[str] = Counter()
    used: Counter[tuple[str, str]] = Counter()
    for pair, tally in tallies.items():
        for side, fighter in enumerate(pair):
            duels[fighter] += tally.duels
            for combo in combos:
                used[fighter, combo] += tally.abilities[side, combo]
    return {name: {combo: used[name, combo] / n for combo in combos} for name, n in duels.items() if n}
