"""How rare each combo is: the exact chance that a hand holds it, and the turns it takes to collect."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import comb
from random import Random

from witless.arena.cards import DECK, RANK, RANKS, SUITS
from witless.arena.combos import COMBOS, SMALL_STRAIGHT, combos_held, exact_combos, straights
from witless.arena.engine.state import shuffle
from witless.arena.schema import ArenaRules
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
    """How many hands of this size hold each combo. A larger combo contains the smaller."""
    check_range("The number of cards", cards, 1, len(DECK))
    return dict(_counts(cards, rules.arena.straight_length, rules.arena.ace_high_straights))


def combo_chances(cards: int, rules: Rules) -> dict[str, Fraction]:
    """The exact chance that this many cards from a full deck hold each combo."""
    return {
        combo: Fraction(hands, comb(len(DECK), cards)) for combo, hands in combo_counts(cards, rules).items()
    }


def out_of_order(chances: Mapping[str, Fraction]) -> list[tuple[str, str]]:
    """Each pair of neighbouring rungs of the ladder in which the higher is the more common."""
    return [(low, high) for low, high in pairwise(COMBOS) if chances[high] > chances[low]]


@lru_cache(maxsize=128)
def _counts(cards: int, length: int, ace_high: bool) -> Mapping[str, int]:
    """Count hands by shape: sets depend on the shape alone, and straights on which ranks fill it."""
    counts = dict.fromkeys(COMBOS, 0)
    for shape in _shapes(cards, len(SUITS), len(RANKS)):
        # The ways to deal this shape once its ranks are chosen: which rank takes which part, and the suits.
        ways, left = 1, len(shape)
        for size, parts in Counter(shape).items():
            ways *= comb(left, parts) * comb(len(SUITS), size) ** parts
            left -= parts
        sample = [rank for rank, size in zip(RANKS, shape, strict=False) for _ in range(size)]
        for combo in combos_held(sample, length, ace_high):
            if combo != SMALL_STRAIGHT:
                counts[combo] += ways * comb(len(RANKS), len(shape))
        counts[SMALL_STRAIGHT] += ways * _rank_sets_with_a_straight(length, ace_high)[len(shape)]
    return counts


def _shapes(cards: int, largest: int, ranks: int) -> Iterator[tuple[int, ...]]:
    """Each way to split cards among ranks, largest part first: (3, 2) is a Full House."""
    if cards == 0:
        yield ()
    elif cards <= largest * ranks:
        for size in range(1, min(cards, largest) + 1):
            for rest in _shapes(cards - size, size, ranks - 1):
                yield (size, *rest)


@cache
def _rank_sets_with_a_straight(length: int, ace_high: bool) -> Counter[int]:
    """How many sets of different ranks hold a straight, by the size of the set."""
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
    finished = {combo: [0] * (arena.round_limit + 1) for combo in COMBOS}
    for done in range(1, trials + 1):
        for combo in COMBOS:
            if (turns := _turns_to_collect(combo, cards, plan, arena, rng)) is not None:
                finished[combo][turns] += 1
        yield {combo: Collection(done, tuple(accumulate(finished[combo]))) for combo in COMBOS}


def turns_to_collect(
    cards: int, rules: Rules, *, plan: str = "focus", trials: int = 1000, seed: int = 0
) -> dict[str, Collection]:
    return deque(collecting(cards, rules, plan=plan, trials=trials, seed=seed), maxlen=1).pop()


def _turns_to_collect(combo: str, cards: int, plan: str, arena: ArenaRules, rng: Random) -> int | None:
    deck: list[int] = []
    discards = [RANK[card] for card in DECK]
    hand: list[int] = []
    focus: list[int] = []
    room = len(DECK) - cards if arena.focus_limit is None else min(arena.focus_limit, len(DECK) - cards)
    for turn in range(arena.round_limit + 1):
        while len(hand) < cards:
            if not deck:
                deck, discards = discards, []
                shuffle(deck, rng.random)
            hand.append(deck.pop())
        if combo in combos_held(hand + focus, arena.straight_length, arena.ace_high_straights):
            return turn
        if plan == "assess":
            discards += hand
            hand.clear()
            continue
        _best_first(hand, focus, discards, combo, arena)
        if plan == "focus" and len(focus) < room:
            focus.append(hand.pop(0))
        else:
            discards.append(hand.pop())
    return None


def _best_first(
    hand: list[int], focus: Sequence[int], discards: list[int], combo: str, arena: ArenaRules
) -> None:
    """Sort a hand by its use to a combo. A rank that shows in the discards is harder to match."""
    held = [*hand, *focus]
    if combo == SMALL_STRAIGHT:
        runs = straights(arena.straight_length, arena.ace_high_straights)
        nearest = max(runs, key=lambda run: len(set(run).intersection(held)))
        worth = {rank: int(rank in nearest) - 2 * (held.count(rank) > 1) for rank in hand}
    else:
        most = _largest_set(combo, arena.straight_length)
        worth = {rank: held.count(rank) if held.count(rank) <= most else 0 for rank in hand}
    hand.sort(key=lambda rank: (-worth[rank], discards.count(rank)))


@cache
def _largest_set(combo: str, length: int) -> int:
    ranks = next(ranks for ranks, made in exact_combos(length, False).items() if made == combo)
    return max(Counter(ranks).values())
