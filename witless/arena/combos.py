"""Finding combos among some cards. Their shapes are data, under `[arena.combos]`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from witless.arena.cards import ACE, DECK, KING, NO_CARD, RANK, SUITS
from witless.arena.schema import COMBOS, SMALL_STRAIGHT, ArenaRules
from witless.arena.schema.invented import Combo
from witless.rules.schema import Table

__all__ = ["COMBOS"]

# A combo, and the rank of each card in one way of making it, in rising order.
Pattern = tuple[str, tuple[int, ...]]


@cache
def straights(length: int, ace_high: bool) -> tuple[tuple[int, ...], ...]:
    """List the ranks of every run of this length. None turns the corner.

    >>> straights(12, ace_high=False)[-1]
    (2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13)
    """
    runs = [tuple(range(low, low + length)) for low in range(ACE, KING - length + 2)]
    if ace_high:
        runs.append((ACE, *range(KING - length + 2, KING + 1)))
    return tuple(runs)


class Ladder:
    """The combos in force, by id. A larger combo contains the smaller."""

    def __init__(self, combos: Mapping[str, Combo], ace_high: bool) -> None:
        self.combos, self.ace_high = combos, ace_high
        self.suited = {key: combo for key, combo in combos.items() if combo.same_suit}
        self._groups = {
            key: sorted(combo.groups, reverse=True) for key, combo in combos.items() if combo.groups
        }
        self._runs = {key: combo.run for key, combo in combos.items() if combo.run and not combo.same_suit}
        self.only = cache(self._only)
        self._in_groups = lru_cache(maxsize=4096)(self._find_groups)
        self._patterns = lru_cache(maxsize=8)(lambda cards: list(self.patterns([RANK[c] for c in cards])))

    def _only(self, *keys: str) -> "Ladder":
        """Return a ladder of these combos alone, which is quicker to search."""
        return Ladder({key: self.combos[key] for key in keys}, self.ace_high)

    def patterns(self, ranks: Iterable[int]) -> Iterator[Pattern]:
        """Yield every way to make a combo from cards of these ranks. Combos that need suits are left out."""
        held: dict[int, int] = {}
        for rank in sorted(ranks):
            held[rank] = held.get(rank, 0) + 1
        yield from self._in_groups(tuple([pair for pair in held.items() if pair[1] > 1]))
        for key, length in self._runs.items():
            if len(held) >= length:
                present = set(held)
                for run in filter(present.issuperset, straights(length, self.ace_high)):
                    yield key, run

    def _find_groups(self, repeated: tuple[tuple[int, int], ...]) -> list[Pattern]:
        """List the combos of groups, given each rank that is held more than once and how often."""
        held = dict(repeated)
        return [
            (key, tuple(sorted(found)))
            for rank in held
            for key, groups in self._groups.items()
            for found in _fill(groups, rank, held)
        ]

    def in_one_suit(
        self, cards: Sequence[int], first: int = NO_CARD
    ) -> Iterator[tuple[str, tuple[int, ...]]]:
        """Yield the combos that need one suit, with their cards. Of a long suit, the lowest are taken."""
        for suit in [first % 4] if first else range(len(SUITS)):
            same = sorted([card for card in cards if card % 4 == suit], key=lambda c: (c != first, c))
            for key, combo in self.suited.items():
                if len(same) >= combo.size and not combo.run:
                    yield key, tuple(same[: combo.size])
                elif len(same) >= combo.size:
                    runs = (tuple(r * 4 + suit for r in run) for run in straights(combo.run, self.ace_high))
                    yield from ((key, run) for run in runs if {*run} <= {*same} and first in (NO_CARD, *run))

    def ways(self, cards: Sequence[int], first: int = NO_CARD) -> Iterator[tuple[str, tuple[int, ...]]]:
        """Yield each combo that the cards hold, with one choice of cards for each way to make it.

        With `first`, only the ways that use that card are given.
        """
        if first and first not in cards:
            return
        for key, ranks in self._patterns(tuple(cards)):
            if not first or RANK[first] in ranks:
                yield key, pick_cards(cards, ranks, first)
        if self.suited:
            yield from self.in_one_suit(cards, first)

    def held(self, cards: Iterable[int]) -> tuple[str, ...]:
        """List the combos that these cards hold, in the ladder's order.

        >>> from witless import load_rules
        >>> from witless.arena import Card
        >>> ladder_of(load_rules().arena).held(Card.parse(card).code for card in ["7H", "7S", "7C", "KD"])
        ('pair', 'three-of-a-kind')
        """
        cards = tuple(cards)
        found = {key for key, _ in self._patterns(cards)}
        found.update(key for key, _ in (self.in_one_suit(cards) if self.suited else ()))
        return tuple(key for key in self.combos if key in found)

    def is_exactly(self, combo: str, cards: Sequence[int]) -> bool:
        """Tell whether these cards are all different, and make the combo with none to spare."""
        return len({*cards}) == len(cards) == self.combos[combo].size and combo in self.held(cards)

    def examples(self, combo: str) -> list[tuple[int, ...]]:
        """List some sets of cards that make a combo. They are of mixed suits where it allows that."""
        shape = self.combos[combo]
        if shape.same_suit:
            ranks = (
                straights(shape.run, self.ace_high) if shape.run else [(2, 4, 7, 9, 12, 13, 6)[: shape.size]]
            )
            return [tuple(sorted(rank * 4 + suit for rank in each)) for each in ranks for suit in range(4)]
        found = (ranks for key, ranks in self.patterns([RANK[card] for card in DECK]) if key == combo)
        return [tuple(rank * 4 + place * 3 % 4 for place, rank in enumerate(ranks)) for ranks in found]


def _fill(groups: Sequence[int], rank: int, held: Mapping[int, int]) -> Iterator[tuple[int, ...]]:
    """Yield the ranks of each way to fill `groups`, largest first, when the first takes `rank`."""
    size, *rest = groups
    if held[rank] >= size and not rest:
        yield (rank,) * size
    elif held[rank] >= size:
        others = {other: count for other, count in held.items() if other != rank}
        for other in others:
            # Equal groups are taken in rising order, so that no way is found twice.
            if rest[0] < size or other > rank:
                yield from ((rank,) * size + more for more in _fill(rest, other, others))


@lru_cache(maxsize=32)
def _ladder(combos: Table[Combo], straight_length: int, ace_high: bool) -> Ladder:
    straight = combos[SMALL_STRAIGHT]
    sized = {SMALL_STRAIGHT: straight if straight.size else replace(straight, run=straight_length)}
    return Ladder({**combos, **sized}, ace_high)


def ladder_of(rules: ArenaRules) -> Ladder:
    """Return the cached ladder of these rules."""
    return _ladder(rules.combos, rules.straight_length, rules.ace_high_straights)


def pick_cards(cards: Sequence[int], ranks: Sequence[int], first: int = 0) -> tuple[int, ...]:
    """Take a card for each of `ranks`, the earliest that fit, with `first` among them if given."""
    wanted = [*ranks]
    picked = []
    if first:
        wanted.remove(RANK[first])
        picked.append(first)
    for card in cards:
        if RANK[card] in wanted and card != first:
            wanted.remove(RANK[card])
            picked.append(card)
            if not wanted:
                break
    return tuple(picked)
