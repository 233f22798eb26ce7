"""The five combos, and finding them among some cards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from witless.arena.cards import ACE, KING, RANK, RANKS

PAIR = "pair"
THREE_OF_A_KIND = "three-of-a-kind"
SMALL_STRAIGHT = "small-straight"
FULL_HOUSE = "full-house"
FOUR_OF_A_KIND = "four-of-a-kind"
COMBOS = (PAIR, THREE_OF_A_KIND, SMALL_STRAIGHT, FULL_HOUSE, FOUR_OF_A_KIND)
COMBO_NAMES = {
    PAIR: "Pair",
    THREE_OF_A_KIND: "Three of a Kind",
    SMALL_STRAIGHT: "Small Straight",
    FULL_HOUSE: "Full House",
    FOUR_OF_A_KIND: "Four of a Kind",
}

# A combo, and the rank of each card in one way of making it, in rising order.
Pattern = tuple[str, tuple[int, ...]]


@cache
def straights(length: int, ace_high: bool) -> tuple[tuple[int, ...], ...]:
    """The ranks of every straight. None turns the corner."""
    runs = [tuple(range(low, low + length)) for low in range(ACE, KING - length + 2)]
    if ace_high:
        runs.append((ACE, *range(KING - length + 2, KING + 1)))
    return tuple(runs)


def patterns(ranks: Iterable[int], straight_length: int, ace_high: bool) -> Iterator[Pattern]:
    """Every way to make a combo from cards of these ranks. A larger combo contains the smaller."""
    held = Counter(ranks)
    pairs = [rank for rank in RANKS if held.get(rank, 0) >= 2]
    for rank in pairs:
        yield PAIR, (rank,) * 2
        if held[rank] >= 3:
            yield THREE_OF_A_KIND, (rank,) * 3
            for other in pairs:
                if other != rank:
                    yield FULL_HOUSE, tuple(sorted((rank,) * 3 + (other,) * 2))
        if held[rank] >= 4:
            yield FOUR_OF_A_KIND, (rank,) * 4
    if len(held) >= straight_length:
        present = set(held)
        for run in straights(straight_length, ace_high):
            if present.issuperset(run):
                yield SMALL_STRAIGHT, run


def combos_held(ranks: Iterable[int], straight_length: int, ace_high: bool) -> tuple[str, ...]:
    """Which combos cards of these ranks hold, in the ladder's order."""
    found = {combo for combo, _ in patterns(ranks, straight_length, ace_high)}
    return tuple(combo for combo in COMBOS if combo in found)


@cache
def exact_combos(straight_length: int, ace_high: bool) -> dict[tuple[int, ...], str]:
    """The combo that each sorted set of ranks makes with no card to spare."""
    whole_deck = patterns([*RANKS] * 4, straight_length, ace_high)
    return {ranks: combo for combo, ranks in whole_deck}


def pick_cards(cards: Sequence[int], ranks: Sequence[int], first: int = 0) -> tuple[int, ...]:
    """A card for each of `ranks`, the earliest that fit, with `first` among them if given."""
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
