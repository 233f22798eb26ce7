"""What a mechanic's function can be given: a total, the faces rolled, or the cards drawn.

Each source can be rolled once for show, sampled quickly, or listed in full with weights. All three give the
function its arguments in the same sorted form, so that its rolls and its odds cannot disagree.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, product
from math import comb, inf, prod
from random import Random
from typing import Any, NamedTuple

from witless.dice import exact
from witless.dice.expression import Expression, Pool
from witless.dice.rolling import Roll, roll
from witless.errors import WitlessError, check_range, shown
from witless.jobs import Job
from witless.limits import MAX_DICE

# Past this many steps, which take about a second under CPython, the odds of a total are sampled.
MAX_WORK = 2_000_000
MAX_DECK = 1_000

Arguments = tuple[Any, ...]
Sampler = Callable[[Random], Arguments]

_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


class PlayingCard(NamedTuple):
    """A rank from 1 (Ace) to 13 (King), and a suit: "♠", "♣", "♥" or "♦"."""

    rank: int
    suit: str

    @property
    def red(self) -> bool:
        return self.suit in "♥♦"

    @property
    def face(self) -> bool:
        """Say whether this is a Jack, a Queen or a King."""
        return self.rank > 10

    def __str__(self) -> str:
        return _RANKS[self.rank - 1] + self.suit


PLAYING_CARDS = tuple(PlayingCard(rank, suit) for rank in range(1, 14) for suit in "♠♣♥♦")


class Drawn(NamedTuple):
    """One roll or deal: the function's arguments, and for an expression its dice one by one."""

    source: "Source"
    arguments: Arguments
    roll: Roll | None = None


class Source:
    """The base of everything that a mechanic can roll or draw."""

    def size(self) -> float:
        """Return an upper bound on the number of cases, without listing them."""
        raise NotImplementedError

    def cases(self) -> Job[Mapping[Arguments, int]]:
        """Return every different tuple of arguments, and its weight."""
        raise NotImplementedError

    def sampler(self) -> Sampler:
        """Return a quick function that draws one tuple of arguments."""
        raise NotImplementedError

    def draw(self, rng: Random) -> Drawn:
        return Drawn(self, self.sampler()(rng))


def _kept_sampler(pool: Pool) -> Callable[[Random], list[int]]:
    weights = exact.die_results(pool)
    results, total = list(weights), sum(weights.values())
    shares = [ways / total for ways in accumulate(weights.values())]
    return lambda rng: pool.kept(chain.from_iterable(rng.choices(results, cum_weights=shares, k=pool.count)))


def _highest_first(values: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(values, reverse=True))


@dataclass(frozen=True)
class Total(Source):
    """The number that an expression comes to."""

    expression: Expression

    def size(self) -> float:
        work, totals = exact.work_for_totals(self.expression)
        return totals if work <= MAX_WORK else inf

    def cases(self) -> Job[Mapping[Arguments, int]]:
        weights = yield from exact.total_weights(self.expression)
        return {(total,): ways for total, ways in weights.items()}

    def sampler(self) -> Sampler:
        pools = [(pool, _kept_sampler(pool)) for pool in self.expression.pools]

        def sample(rng: Random) -> Arguments:
            scores = (
                pool.sign * sum(map(pool.score, kept(rng)) if pool.success else kept(rng))
                for pool, kept in pools
            )
            return (sum(scores, self.expression.constant),)

        return sample

    def draw(self, rng: Random) -> Drawn:
        rolled = roll(self.expression, rng)
        return Drawn(self, (rolled.total,), rolled)


@dataclass(frozen=True)
class Faces(Source):
    """The values of an expression's kept dice, highest first."""

    expression: Expression

    def __post_init__(self) -> None:
        if self.expression.constant or any(pool.sign < 0 for pool in self.expression.pools):
            raise WitlessError(
                "The function is given the faces, which would lose what the expression adds or subtracts. "
                "Name its argument `total`, or do the sum in the function."
            )

    def size(self) -> float:
        return prod(
            comb(pool.count + len(exact.die_results(pool)) - 1, pool.count) for pool in self.expression.pools
        )

    def cases(self) -> Job[Mapping[Arguments, int]]:
        by_pool = []
        for pool in self.expression.pools:
            results, weights = zip(*exact.die_results(pool).items(), strict=True)
            kept = Counter[tuple[int, ...]]()
            for numbers, ways in exact.rolled_multisets(weights, pool.count).items():
                kept[tuple(pool.kept(value for number in numbers for value in results[number]))] += ways
            by_pool.append(kept)
            yield 0
        cases = Counter[Arguments]()
        for values, ways in combined(by_pool):
            cases[(_highest_first(values),)] += ways
        return cases

    def sampler(self) -> Sampler:
        pools = [_kept_sampler(pool) for pool in self.expression.pools]
        return lambda rng: (_highest_first(value for kept in pools for value in kept(rng)),)

    def draw(self, rng: Random) -> Drawn:
        rolled = roll(self.expression, rng)
        return Drawn(self, (rolled.faces,), rolled)


def combined(parts: Sequence[Mapping[Arguments, int]]) -> Iterable[tuple[Arguments, int]]:
    """Join one tuple from each of several independent distributions, in every way, with its weight."""
    if len(parts) == 1:
        return parts[0].items()
    return (
        (tuple(chain.from_iterable(values for values, _ in picks)), prod(ways for _, ways in picks))
        for picks in product(*(part.items() for part in parts))
    )


def _tally(items: Iterable[Hashable] | Mapping[Any, int], what: str) -> tuple[tuple[Any, int], ...]:
    """Return each different face or card with its number of copies, in the order of listing."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise WitlessError(f"Give the {what} as a list, or a dict of their copies, not {shown(items)}.")
    copies = Counter(items)
    for item, number in copies.items():
        check_range(f"The copies of {shown(item)}", number, 0, MAX_DECK)
    check_range(f"The number of {what}", copies.total(), 1, MAX_DECK)
    return tuple((+copies).items())


@dataclass(frozen=True, init=False)
class Dice(Source):
    """Dice with faces of one's own, such as words. The function gets them in the order of `faces`."""

    count: int
    faces: tuple[tuple[Any, int], ...]

    def __init__(self, count: int, faces: Iterable[Hashable] | Mapping[Any, int]) -> None:
        object.__setattr__(self, "count", check_range("The number of dice", count, 0, MAX_DICE))
        object.__setattr__(self, "faces", _tally(faces, "faces"))

    def _named(self, numbers: Iterable[int]) -> Arguments:
        return (tuple(self.faces[number][0] for number in sorted(numbers)),)

    def size(self) -> float:
        return comb(self.count + len(self.faces) - 1, self.count)

    def cases(self) -> Job[Mapping[Arguments, int]]:
        yield 0
        rolls = exact.rolled_multisets([copies for _, copies in self.faces], self.count)
        return {self._named(numbers): ways for numbers, ways in rolls.items()}

    def sampler(self) -> Sampler:
        numbers = _numbered(self.faces)
        return lambda rng: self._named(rng.choices(numbers, k=self.count))


def _numbered(tally: Sequence[tuple[Any, int]]) -> list[int]:
    return [number for number, (_, copies) in enumerate(tally) for _ in range(copies)]


@dataclass(frozen=True, init=False)
class Cards(Source):
    """Hands of these sizes, dealt from one shuffled deck. The function gets each in the order of `deck`."""

    hands: tuple[int, ...]
    deck: tuple[tuple[Any, int], ...]

    def __init__(self, *hands: int, deck: Iterable[Hashable] | Mapping[Any, int] = PLAYING_CARDS) -> None:
        object.__setattr__(self, "deck", _tally(deck, "cards"))
        cards = sum(copies for _, copies in self.deck)
        sizes = tuple(
            check_range("The size of a hand", size, 0, min(cards, MAX_DICE)) for size in hands or (1,)
        )
        check_range("The number of cards dealt", sum(sizes), 0, cards)
        object.__setattr__(self, "hands", sizes)

    def _named(self, numbers: Iterable[int]) -> tuple[Any, ...]:
        return tuple(self.deck[number][0] for number in sorted(numbers))

    def size(self) -> float:
        # `hands[n]` counts the different hands of n cards that the kinds of card seen so far can make.
        hands = [1] + [0] * max(self.hands)
        for _, copies in self.deck:
            hands = [sum(hands[max(size - copies, 0) : size + 1]) for size in range(len(hands))]
        return prod(hands[size] for size in self.hands)

    def cases(self) -> Job[Mapping[Arguments, int]]:
        deals: dict[tuple[tuple[int, ...], ...], int] = {(): 1}
        for size in self.hands:
            earlier, deals = deals, {}
            for hands, ways in earlier.items():
                gone = Counter(chain.from_iterable(hands))
                left = [copies - gone[number] for number, (_, copies) in enumerate(self.deck)]
                for hand, more in exact.dealt_multisets(left, size).items():
                    deals[(*hands, hand)] = ways * more
                yield 0
        return {tuple(map(self._named, hands)): ways for hands, ways in deals.items()}

    def sampler(self) -> Sampler:
        numbers, ends = _numbered(self.deck), list(accumulate(self.hands))

        def deal(rng: Random) -> Arguments:
            dealt = rng.sample(numbers, ends[-1])
            return tuple(
                self._named(dealt[end - size : end]) for size, end in zip(self.hands, ends, strict=True)
            )

        return deal
