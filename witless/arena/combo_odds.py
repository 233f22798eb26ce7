"""How rare each combo is: the exact chance that a hand holds it, and the turns it takes to collect."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, pairwise, product
from math import comb
from operator import ge
from random import Random

from witless.arena.cards import DECK, RANK, RANKS, SUITS
from witless.arena.combos import COMBOS, ladder_of, straights
from witless.arena.engine.state import shuffle
from witless.arena.schema import ArenaRules
from witless.arena.schema.invented import Combo
from witless.errors import check_range, unknown
from witless.rules import Rules

__all__ = ["combo_chances", "out_of_order"]

MAX_TRIALS = 100_000
PLANS = {
    "focus": "Fill your Focus, then swap one card a turn",
    "swap": "Swap one card a turn",
    "assess": "Assess for a new hand every turn",
}


def combo_counts(cards: int, rules: Rules) -> dict[str, int]:
    """Count the hands of this size that hold each combo. A larger combo contains the smaller."""
    check_range("The number of cards", cards, 1, len(DECK))
    ladder = ladder_of(rules.arena)
    return {key: _count(cards, combo, ladder.ace_high) for key, combo in ladder.combos.items()}


def combo_chances(cards: int, rules: Rules) -> dict[str, Fraction]:
    """Return the exact chance that this many cards from a full deck hold each combo.

    >>> from witless import load_rules
    >>> combo_chances(5, load_rules())["four-of-a-kind"]
    Fraction(1, 4165)
    """
    return {
        combo: Fraction(hands, comb(len(DECK), cards)) for combo, hands in combo_counts(cards, rules).items()
    }


def out_of_order(chances: Mapping[str, Fraction]) -> list[tuple[str, str]]:
    """List the neighbouring rungs, of the five that every fighter has, in which the higher is more common."""
    return [(low, high) for low, high in pairwise(COMBOS) if chances[high] > chances[low]]


@lru_cache(maxsize=512)
def _count(cards: int, combo: Combo, ace_high: bool) -> int:
    """Count hands by shape: groups depend on the shape alone, and runs on which ranks fill it."""
    if combo.same_suit:
        return comb(len(DECK), cards) - _hands_without(combo, ace_high)[cards]
    total, groups = 0, sorted(combo.groups, reverse=True)
    for shape in _shapes(cards, len(SUITS), len(RANKS)):
        # The ways to deal this shape once its ranks are chosen: which rank takes which part, and the suits.
        ways, left = 1, len(shape)
        for size, parts in Counter(shape).items():
            ways *= comb(left, parts) * comb(len(SUITS), size) ** parts
            left -= parts
        if combo.run:
            total += ways * _rank_sets_with_a_straight(combo.run, ace_high)[len(shape)]
        elif len(shape) >= len(groups) and all(map(ge, shape, groups)):
            total += ways * comb(len(RANKS), len(shape))
    return total


def _hands_without(combo: Combo, ace_high: bool) -> Counter[int]:
    """Count, by size, the hands in which no suit makes this combo. It convolves the four suits."""
    in_one_suit = {
        size: comb(len(RANKS), size) - _rank_sets_with_a_straight(combo.run, ace_high)[size]
        if combo.run
        else comb(len(RANKS), size) * (size < combo.same_suit)
        for size in range(len(RANKS) + 1)
    }
    hands = Counter({0: 1})
    for _ in SUITS:
        before, hands = hands, Counter()
        for (size, ways), (more, others) in product(before.items(), in_one_suit.items()):
            hands[size + more] += ways * others
    return hands


def _shapes(cards: int, largest: int, ranks: int) -> Iterator[tuple[int, ...]]:
    """Yield each way to split cards among ranks, largest part first: (3, 2) is a Full House."""
    if cards == 0:
        yield ()
    elif cards <= largest * ranks:
        for size in range(1, min(cards, largest) + 1):
            for rest in _shapes(cards - size, size, ranks - 1):
                yield (size, *rest)


@cache
def _rank_sets_with_a_straight(length: int, ace_high: bool) -> Counter[int]:
    """Count the sets of different ranks that hold a straight, by the size of the set."""
    runs = [sum(1 << RANKS.index(rank) for rank in run) for run in straights(length, ace_high)]
    every_set = range(1 << len(RANKS))
    return Counter(ranks.bit_count() for ranks in {ranks | run for run in runs for ranks in every_set})


@dataclass(frozen=True)
class Collection:
    """Sampled attempts at one combo. `held_by[n]` of them had it within n turns; 0 is the opening hand."""

    trials: int
    held_by: tuple[int, ...]

    @property
    def median(self) -> int | None:
        """The turns within which half of the attempts succeed, or None if a duel is too short for that."""
        return next((turn for turn, held in enumerate(self.held_by) if held * 2 >= self.trials), None)

    def within(self, turns: int) -> float:
        return self.held_by[min(turns, len(self.held_by) - 1)] / self.trials


def collecting(
    cards: int, rules: Rules, *, plan: str = "focus", trials: int = 1000, seed: int = 0
) -> Iterator[dict[str, Collection]]:
    """Simulate a player who does nothing but collect one combo, yielding the result so far as it grows."""
    check_range("The number of cards", cards, 1, len(DECK))
    check_range("The number of trials", trials, 1, MAX_TRIALS)
    if plan not in PLANS:
        raise unknown("plan", plan, PLANS)
    return _attempts(cards, plan, trials, rules.arena, Random(f"combos {seed}"))


def _attempts(
    cards: int, plan: str, trials: int, arena: ArenaRules, rng: Random
) -> Iterator[dict[str, Collection]]:
    combos = arena.combos
    finished = {combo: [0] * (arena.round_limit + 1) for combo in combos}
    for done in range(1, trials + 1):
        for combo in combos:
            if (turns := _turns_to_collect(combo, cards, plan, arena, rng)) is not None:
                finished[combo][turns] += 1
        yield {combo: Collection(done, tuple(accumulate(finished[combo]))) for combo in combos}


def _turns_to_collect(combo: str, cards: int, plan: str, arena: ArenaRules, rng: Random) -> int | None:
    deck: list[int] = []
    discards = list(DECK)
    hand: list[int] = []
    focus: list[int] = []
    ladder = ladder_of(arena).only(combo)
    room = len(DECK) - cards if arena.focus_limit is None else min(arena.focus_limit, len(DECK) - cards)
    for turn in range(arena.round_limit + 1):
        while len(hand) < cards:
            if not deck:
                deck, discards = discards, []
                shuffle(deck, rng.random)
            hand.append(deck.pop())
        if ladder.held(hand + focus):
            return turn
        if plan == "assess":
            discards += hand
            hand.clear()
            continue
        _best_first(hand, focus, discards, ladder.combos[combo], ladder.ace_high)
        if plan == "focus" and len(focus) < room:
            focus.append(hand.pop(0))
        else:
            discards.append(hand.pop())
    return None


def _best_first(
    hand: list[int], focus: Sequence[int], discards: list[int], combo: Combo, ace_high: bool
) -> None:
    """Sort a hand by its use to a combo. A rank that shows in the discards is harder to match."""
    cards = [*hand, *focus]
    if combo.same_suit:
        suit = max(range(len(SUITS)), key=[card % 4 for card in cards].count)
        cards = [card for card in cards if card % 4 == suit]
    held, gone = [RANK[card] for card in cards], [RANK[card] for card in discards]
    if combo.run:
        nearest = max(straights(combo.run, ace_high), key=lambda run: len(set(run).intersection(held)))
        worth = {rank: int(rank in nearest) - 2 * (held.count(rank) > 1) for rank in held}
    else:
        most = max(combo.groups, default=1)
        worth = {rank: held.count(rank) if held.count(rank) <= most else 0 for rank in held}
    hand.sort(key=lambda card: (card not in cards, -worth.get(RANK[card], 0), gone.count(RANK[card])))
