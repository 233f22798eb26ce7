"""Reading a hand quickly: the combos that it holds, and the one that it is collecting."""

from collections.abc import Iterable
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from witless.arena.cards import ACE, RANK
from witless.arena.combos import (
    COMBOS,
    FOUR_OF_A_KIND,
    FULL_HOUSE,
    PAIR,
    THREE_OF_A_KIND,
    patterns,
)

# The product of these names a hand's ranks in any order, and costs less than sorting them.
PRIME = tuple((1, 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)[rank] for rank in RANK)
_MAX_READINGS = 50_000


class Holding(NamedTuple):
    """One combo in a hand. `lead` is like its best card, and `rest` is what the others are worth."""

    combo: str
    ranks: tuple[int, ...]
    lead: int
    rest: float


class Reading(NamedTuple):
    """A hand's combos by their timing, and the `saved` ranks that are a card short of `wanted`."""

    attack: tuple[Holding, ...]
    defense: tuple[Holding, ...]
    action: tuple[Holding, ...]
    wanted: str
    saved: tuple[int, ...]


class Reader:
    """Remembers the reading of each set of ranks, for fighters with the same timings."""

    def __init__(
        self, timings: tuple[str, ...], straight_length: int, ace_high: bool, keep: tuple[float, ...]
    ) -> None:
        self._timing = dict(zip(COMBOS, timings, strict=True))
        self._straight = straight_length, ace_high
        self._keep = keep
        self._by_patterns: dict[object, Reading] = {}
        self.known: dict[int, Reading] = {}

    def read(self, signature: int, cards: Iterable[int]) -> Reading:
        if len(self.known) >= _MAX_READINGS:
            self.known.clear()
            self._by_patterns.clear()
        found = tuple(patterns([RANK[card] for card in cards], *self._straight))
        if found not in self._by_patterns:
            self._by_patterns[found] = self._reading([self._holding(*pattern) for pattern in found])
        reading = self.known[signature] = self._by_patterns[found]
        return reading

    def _holding(self, combo: str, ranks: tuple[int, ...]) -> Holding:
        lead = max(ranks, key=lambda rank: (rank != ACE, rank)) * 4
        rest = fsum(self._keep[rank * 4] for rank in ranks) - self._keep[lead]
        return Holding(combo, ranks, lead, rest)

    def _reading(self, holdings: list[Holding]) -> Reading:
        attack, defense, action = (
            tuple(holding for holding in holdings if self._timing[holding.combo] == when)
            for when in ("attack", "defense", "action")
        )
        pairs, threes, fours = (
            tuple(holding.ranks[0] for holding in holdings if holding.combo == combo)
            for combo in (PAIR, THREE_OF_A_KIND, FOUR_OF_A_KIND)
        )
        wanted, saved = "", pairs
        if fours:
            wanted, saved = FOUR_OF_A_KIND, fours
        elif len(pairs) > 1:
            wanted = FULL_HOUSE
        elif threes:
            wanted = FOUR_OF_A_KIND
        elif pairs:
            wanted = THREE_OF_A_KIND
        return Reading(attack, defense, action, wanted, saved)


reader = lru_cache(maxsize=16)(Reader)
