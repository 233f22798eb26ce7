"""Reading cards quickly: the combos that they hold, and the one that they are a card short of.

Each rank has two bits. `seen` has a rank's low bit set if it is held, and `repeats` counts its
further cards there. Only repeats and runs matter to combos, so those alone key the memory of them.
"""

from dataclasses import dataclass
from functools import lru_cache

from witless.arena.cards import ACE, KING, RANK
from witless.arena.combos import COMBOS, FOUR_OF_A_KIND, FULL_HOUSE, PAIR, THREE_OF_A_KIND, patterns
from witless.arena.engine.view import View

_CACHE_SIZE = 50_000


@dataclass(frozen=True, slots=True)
class Holding:
    """One combo in a hand. `lead` is a card of its top rank, and `rest` the worth of keeping the others."""

    combo: str
    ranks: tuple[int, ...]
    lead: int
    rest: float


@dataclass(frozen=True, slots=True)
class Combos:
    """A hand's combos by their timing, and the `saved` ranks that are a card short of `wanted`."""

    attack: tuple[Holding, ...]
    defense: tuple[Holding, ...]
    action: tuple[Holding, ...]
    wanted: str
    saved: tuple[int, ...]


class ComboFinder:
    """Remembers what sets of ranks mean to fighters whose abilities have the same timings."""

    def __init__(
        self, timings: tuple[str, ...], length: int, ace_high: bool, keep: tuple[float, ...]
    ) -> None:
        self._timing = dict(zip(COMBOS, timings, strict=True))
        self._length, self._ace_high, self._keep = length, ace_high, keep
        self.bits = tuple(4**rank // 4 + 4**KING * (ace_high and rank == ACE) for rank in RANK)
        # Shifts that stretch a run of two ranks to the length of a straight.
        self._double, self._extend = (2, 0) if length == 3 else (4, 2 * (length - 4))
        self._known: dict[object, Combos] = {}
        self._holding = lru_cache(maxsize=None)(self._weigh)

    def read(self, view: View) -> Combos:
        seen = held = 0
        bits = self.bits
        for card in view.cards:
            bit = bits[card]
            held += bit
            seen |= bit
        return self.combos(view, seen, held - seen)

    def combos(self, view: View, seen: int, repeats: int) -> Combos:
        runs = seen & seen >> 2
        runs &= runs >> self._double
        key = (repeats, runs & runs >> self._extend) if runs else repeats
        try:
            return self._known[key]
        except KeyError:
            if len(self._known) >= _CACHE_SIZE:
                self._known.clear()
            found = patterns([RANK[card] for card in view.cards], self._length, self._ace_high)
            combos = self._known[key] = self._sort([self._holding(*pattern) for pattern in found])
            return combos

    def _weigh(self, combo: str, ranks: tuple[int, ...]) -> Holding:
        rest = 0.0
        for rank in ranks[:-1]:
            rest += self._keep[rank * 4]
        return Holding(combo, ranks, ranks[-1] * 4, rest)

    def _sort(self, holdings: list[Holding]) -> Combos:
        timed: dict[str, tuple[Holding, ...]] = {"attack": (), "defense": (), "action": ()}
        ranks: dict[str, tuple[int, ...]] = dict.fromkeys(COMBOS, ())
        for holding in holdings:
            timed[self._timing[holding.combo]] += (holding,)
            ranks[holding.combo] += holding.ranks[:1]
        pairs, threes, fours = ranks[PAIR], ranks[THREE_OF_A_KIND], ranks[FOUR_OF_A_KIND]
        wanted = ""
        saved: tuple[int, ...] = ()
        if fours or (threes and len(pairs) == 1):
            wanted, saved = FOUR_OF_A_KIND, fours or threes
        elif len(pairs) > 1:
            wanted, saved = FULL_HOUSE, pairs
        return Combos(timed["attack"], timed["defense"], timed["action"], wanted, saved)


combo_finder = lru_cache(maxsize=64)(ComboFinder)
