"""Reading a hand quickly: its combos, the one that it is collecting, and its best and worst cards.

A hand's signature counts each of its ranks in three bits, so it is a plain sum over the cards.
Below those counts lies a sum of arbitrary numbers, which spreads signatures evenly over a dict.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

from witless.arena.cards import ACE, KING, RANK
from witless.arena.combos import COMBOS, FOUR_OF_A_KIND, FULL_HOUSE, PAIR, THREE_OF_A_KIND, patterns

_BITS = 3
_SALT_BITS = 18
COUNT = tuple(
    (1 << _SALT_BITS + _BITS * rank) + crc32(bytes([rank])) % (1 << _SALT_BITS - 4) for rank in RANK
)
_ONES = sum(1 << _BITS * rank for rank in range(KING + 1))
_MAX_KNOWN = 50_000


@dataclass(frozen=True, slots=True)
class Holding:
    """One combo in a hand. `lead` is like its best card, and `rest` is what the others are worth."""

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


@dataclass(slots=True)
class Reading:
    """A hand's `combos`, the worth of the cards that Assess would discard, and two of its ranks:
    the one that it can best spare, and the cheapest that pays for Move and Attack (0 if none does).
    """

    combos: Combos
    stock: float
    worst: int
    fare: int


class Reader:
    """Remembers what each set of ranks means to fighters with the same timings and constant."""

    def __init__(
        self,
        timings: tuple[str, ...],
        straight: tuple[int, bool],
        keep: tuple[float, ...],
        keeps: int,
        charges_with: tuple[bool, ...],
    ) -> None:
        self._timing = dict(zip(COMBOS, timings, strict=True))
        self._straight = straight
        self._shifts = tuple(_BITS * step for step in range(1, straight[0]))
        self._keep, self._keeps, self._charges_with = keep, keeps, charges_with
        self._combos: dict[tuple[int, int], Combos] = {}
        self.known: dict[int, Reading] = {}

    def read(self, signature: int, hand: Sequence[int]) -> Reading:
        if len(self.known) >= _MAX_KNOWN:
            self.known.clear()
            self._combos.clear()
        keep = self._keep
        combos = self.combos(signature, hand, ())
        # Sorting by rank first makes the reading the same for every order of these cards.
        cards = sorted(sorted(hand), key=keep.__getitem__)
        stock, worst, fare = 0.0, 0, 0
        for card in cards:
            stock += keep[card]
            if not worst and RANK[card] not in combos.saved:
                worst = card
            if not fare and self._charges_with[card]:
                fare = card
        for card in self.kept(cards):
            stock -= keep[card]
        reading = self.known[signature] = Reading(combos, stock, RANK[worst or cards[0]], RANK[fare])
        return reading

    def kept(self, hand: Sequence[int]) -> tuple[int, ...]:
        """The cards worth keeping on Assess."""
        if not self._keeps:
            return ()
        best = sorted(hand, key=self._keep.__getitem__)[-self._keeps :]
        return tuple([card for card in best if self._keep[card] > 0])

    def combos(self, signature: int, hand: Sequence[int], focus: Sequence[int]) -> Combos:
        """Only repeated ranks and runs matter to combos, so those alone key the memory of them."""
        signature >>= _SALT_BITS
        repeated = (signature >> 1 | signature >> 2) & _ONES
        held = signature & _ONES | repeated
        if self._straight[1] and held >> _BITS * ACE & 1:
            held |= 1 << _BITS * (KING + 1)
        runs = held
        for shift in self._shifts:
            runs &= held >> shift
        key = signature & repeated * 0b111, runs
        try:
            return self._combos[key]
        except KeyError:
            found = patterns([RANK[card] for card in (*hand, *focus)], *self._straight)
            self._combos[key] = self._sort([self._holding(*pattern) for pattern in found])
            return self._combos[key]

    def _holding(self, combo: str, ranks: tuple[int, ...]) -> Holding:
        rest = 0.0
        for rank in ranks[:-1]:
            rest += self._keep[rank * 4]
        return Holding(combo, ranks, ranks[-1] * 4, rest)

    def _sort(self, holdings: list[Holding]) -> Combos:
        attack, defense, action = (
            tuple(holding for holding in holdings if self._timing[holding.combo] == when)
            for when in ("attack", "defense", "action")
        )
        pairs, threes, fours = (
            tuple(holding.ranks[0] for holding in holdings if holding.combo == combo)
            for combo in (PAIR, THREE_OF_A_KIND, FOUR_OF_A_KIND)
        )
        wanted = ""
        saved: tuple[int, ...] = ()
        if fours or (threes and len(pairs) == 1):
            wanted, saved = FOUR_OF_A_KIND, fours or threes
        elif len(pairs) > 1:
            wanted, saved = FULL_HOUSE, pairs
        return Combos(attack, defense, action, wanted, saved)


def card_of_rank(hand: Sequence[int], rank: int) -> int:
    for card in hand:
        if RANK[card] == rank:
            return card
    return 0


reader = lru_cache(maxsize=16)(Reader)
