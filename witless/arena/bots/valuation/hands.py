"""Reading a hand quickly: the combos that it holds, and the one that it is worth saving towards.

Each rank has two bits. `seen` has a rank's low bit set if it is held, and `repeats` counts its further cards
there. Only repeats and runs matter to combos of ranks, so those alone are the key of their cache.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from witless.arena.cards import ACE, CODES, DECK, KING, RANK, RANKS, SUITS
from witless.arena.combos import Ladder, pick_cards
from witless.arena.engine.match import Match
from witless.arena.engine.view import View

_CACHE_SIZE = 50_000
# A combo of fewer cards comes often enough without saving.
_WORTH_SAVING = 4
# The share of the hope for a combo of one suit that is left when the hand is 0, 1 or 2 cards short.
_NEARNESS = 1.0, 1.0, 0.3
# Adding these up counts the cards of each suit in six bits.
_SUIT_COUNTERS = tuple(64 ** (card % 4) for card in CODES)


@dataclass(frozen=True, slots=True)
class Holding:
    """One combo in a hand. `lead` is a card of its top rank, and `rest` the worth of keeping the others.

    A combo of one suit has its very `cards`. Any other is made from whichever cards have its `ranks`.
    """

    combo: str
    ranks: tuple[int, ...]
    lead: int
    rest: float
    cards: tuple[int, ...] = ()

    @property
    def usable(self) -> Sequence[int]:
        """Every card that could be part of it."""
        return self.cards or [rank * 4 + suit for rank in self.ranks for suit in range(len(SUITS))]

    def pick(self, cards: Sequence[int]) -> tuple[int, ...]:
        """Choose the combo's cards from those held."""
        return self.cards or pick_cards(cards, self.ranks)


@dataclass(slots=True)
class Combos:
    """A hand's combos by their timing, and the `saved` cards that lead towards the combo that is `wanted`.

    Cards of the `core` are the ones to set aside. If more than `spare` of them have been discarded, the combo
    cannot be completed.
    """

    attack: tuple[Holding, ...] = ()
    defense: tuple[Holding, ...] = ()
    action: tuple[Holding, ...] = ()
    wanted: str = ""
    saved: frozenset[int] = frozenset()
    core: frozenset[int] = frozenset()
    spare: int | None = None
    by_suit: bool = False
    nearness: float = 1.0


class ComboFinder:
    """Caches what hands mean to the fighters whose abilities have the same combos and timings."""

    def __init__(self, ladder: Ladder, timings: tuple[tuple[str, str], ...], keep: tuple[float, ...]) -> None:
        self._timing, self._keep = dict(timings), keep
        self._ladder = ladder.only(*self._timing)
        self.suited = self._ladder.suited
        self.bits = tuple(4**rank // 4 + 4**KING * (ladder.ace_high and rank == ACE) for rank in RANK)
        # Shifts that stretch a run of two ranks to the length of the shortest run, or to five.
        length = min([5, *(combo.run for combo in self._ladder.combos.values() if combo.run)])
        self._double, self._extend = (2, 0) if length == 3 else (4, 2 * (length - 4))
        self._known: dict[object, Combos] = {}
        self._holding = lru_cache(maxsize=None)(self._weigh)

    def read(self, view: View) -> Combos:
        """Find the combos among a seat's cards."""
        seen = held = 0
        bits = self.bits
        for card in view.cards:
            bit = bits[card]
            held += bit
            seen |= bit
        return self.combos(view, seen, held - seen)

    def combos(self, view: View, seen: int, repeats: int) -> Combos:
        """Do the same as `read`, for a caller who has already added up the `bits`."""
        runs = seen & seen >> 2
        runs &= runs >> self._double
        key = (repeats, runs & runs >> self._extend) if runs else repeats
        try:
            combos = self._known[key]
        except KeyError:
            if len(self._known) >= _CACHE_SIZE:
                self._known.clear()
            combos = self._known[key] = self._of_ranks(view, repeats)
        return self._with_suits(view, key, combos) if self.suited else combos

    def _of_ranks(self, view: View, repeats: int) -> Combos:
        found = self._ladder.patterns([RANK[card] for card in view.cards])
        return self._with_holdings(
            _worth_saving_for(self._ladder, repeats), [self._holding(*pattern) for pattern in found]
        )

    def _weigh(self, combo: str, ranks: tuple[int, ...]) -> Holding:
        rest = 0.0
        for rank in ranks[:-1]:
            rest += self._keep[rank * 4]
        return Holding(combo, ranks, ranks[-1] * 4, rest)

    def _with_holdings(self, combos: Combos, holdings: Sequence[Holding]) -> Combos:
        timed = {"attack": combos.attack, "defense": combos.defense, "action": combos.action}
        for holding in holdings:
            timed[self._timing[holding.combo]] += (holding,)
        saving = combos.wanted, combos.saved, combos.core, combos.spare, combos.by_suit, combos.nearness
        return Combos(timed["attack"], timed["defense"], timed["action"], *saving)

    def _with_suits(self, view: View, key: object, combos: Combos) -> Combos:
        """Add the combos of one suit, and save for one of them if it is near."""
        counters = 0
        for card in view.hand:
            counters += _SUIT_COUNTERS[card]
        for card in view.focus:
            counters += _SUIT_COUNTERS[card]
        if known := self._known.get((key, "suits", counters)):
            return known
        count, suit = max((counters >> 6 * suit & 63, suit) for suit in range(len(SUITS)))
        for combo, shape in self.suited.items():
            short = max(0, shape.size - count)
            near = short < len(_NEARNESS) and short < count and (short < 2 or not combos.wanted)
            if near and not shape.run and shape.size >= _WORTH_SAVING:
                cards = frozenset(DECK[suit::4])
                saving: dict[str, Any] = {
                    "saved": cards,
                    "core": cards,
                    "spare": None,
                    "nearness": _NEARNESS[short],
                }
                combos = replace(combos, wanted=combo, by_suit=short > 0, **saving)
        if count < min(shape.size for shape in self.suited.values()):
            self._known[key, "suits", counters] = combos
            return combos
        holdings = [
            Holding(combo, (), cards[-1], sum([self._keep[card] for card in cards[:-1]]), cards)
            for combo, cards in self._ladder.in_one_suit(view.cards)
        ]
        return self._with_holdings(combos, holdings)


@lru_cache(maxsize=_CACHE_SIZE)
def _worth_saving_for(ladder: Ladder, repeats: int) -> Combos:
    """Pick the combo of groups to save for: the highest that is held, or else that is one card short."""
    held = {rank: 1 + more for rank in RANKS if (more := repeats >> 2 * (rank - 1) & 3)}
    counts = sorted(held.values(), reverse=True)
    best, fewest = Combos(), 1
    for combo, shape in ladder.combos.items():
        groups = sorted(shape.groups, reverse=True)
        if sum(groups) >= _WORTH_SAVING and len(counts) >= len(groups):
            have = [*map(min, groups, counts)]
            if (short := sum(groups) - sum(have)) <= fewest:
                ranks = tuple([rank for rank, count in held.items() if count >= have[-1]])
                saved, core = _cards_of(ranks), _cards_of(ranks[:1])
                spare = None if groups[1:] else len(SUITS) - groups[0]
                best, fewest = Combos(wanted=combo, saved=saved, core=core, spare=spare), short
    return best


@lru_cache(maxsize=1024)
def _cards_of(ranks: tuple[int, ...]) -> frozenset[int]:
    return frozenset(card for card in DECK if RANK[card] in ranks)


_finder = lru_cache(maxsize=64)(ComboFinder)


def finder_for(match: Match, seat: int, keep: tuple[float, ...]) -> ComboFinder:
    """Return the cached finder for a seat that values its cards at `keep`."""
    timings = tuple((combo, ability.when) for combo, ability in match.kits[seat].abilities.items())
    return _finder(match.ladder, timings, keep)
