"""Exact distributions, from icepool, and estimates of the work that they take."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from math import comb, inf
from typing import Any

import icepool

from witless.dice.expression import MAX_EXPLOSIONS, Expression, Pool
from witless.jobs import Job

# icepool recurses once for each face of a sorted pool.
_MOST_SORTED_FACES = 250


def _one_throw(pool: Pool) -> Any:
    """Return the distribution of one die of the pool, after any reroll."""
    die, again = icepool.Die(Counter(pool.faces)), pool.reroll
    # icepool's own `reroll` divides by zero when every face is rerolled.
    return die.map(lambda face: die if again.holds(face) else face, star=False) if again else die


@lru_cache(maxsize=16)
def die_results(pool: Pool) -> Mapping[tuple[int, ...], int]:
    """Return each tuple of values that one die of the pool can give with its explosions, and its weight."""
    throw, top = _one_throw(pool), max(pool.faces)
    weights: dict[tuple[int, ...], int] = {(face,): ways for face, ways in throw.items()}
    for _ in range(MAX_EXPLOSIONS if pool.explosion else 0):
        total, longer = sum(weights.values()), Counter[tuple[int, ...]]()
        longer.update({(face,): ways * total for face, ways in throw.items() if face != top})
        for rest, ways in weights.items():
            longer[(top, *rest) if pool.explosion == "!" else (top + rest[0],)] += throw.quantity(top) * ways
        weights = longer
    return weights


def _die_of(pairs: Iterable[tuple[Any, int]]) -> Any:
    weights = Counter[Any]()
    for outcome, ways in pairs:
        weights[outcome] += ways
    return icepool.Die(weights)


def _sum_of_places(pool: Pool, die: Any, size: int, places: range) -> Any:
    """Return the distribution of the score of some `places` among `size` sorted dice."""
    if not places:
        return icepool.Die([0])
    if len(places) == 1 and places[0] in (0, size - 1):
        return (die.highest(size) if places[0] else die.lowest(size)).map(pool.score, star=False)
    return die.pool(size)[places.start : places.stop].sum(pool.score if pool.success else None)


def _selected(pool: Pool) -> Any:
    """Return the distribution of a pool that keeps only some of its dice."""
    weights = die_results(pool)
    if pool.explosion != "!":
        die = _die_of((result[0], ways) for result, ways in weights.items())
        return _sum_of_places(pool, die, pool.count, pool.kept_places(pool.count))
    # Explosions vary the number of dice. Once it is known how many show the top face and how many do not,
    # the latter are an ordinary pool, which sorts below the former.
    top = max(pool.faces)
    other = _die_of((face, ways) for face, ways in _one_throw(pool).items() if face != top)
    counts = _die_of(
        (icepool.Vector([each.count(top), int(each[-1] != top)]), ways) for each, ways in weights.items()
    )
    lower = cache(lambda size, places: _sum_of_places(pool, other, size, places))

    def given(tops: int, others: int) -> Any:
        places = pool.kept_places(tops + others)
        below = range(places.start, min(places.stop, others))
        return lower(others, below) + (len(places) - len(below)) * pool.score(top)

    return (pool.count @ counts).map(given, star=True)


def _scores(pool: Pool) -> Any:
    """Return the distribution of what one die, with its explosions, adds to a pool that keeps them all."""
    return _die_of((sum(map(pool.score, result)), ways) for result, ways in die_results(pool).items())


def total_weights(expression: Expression) -> Job[dict[int, int]]:
    """Count the ways to roll each total."""
    total, done = icepool.Die([expression.constant]), 0
    dice = sum(pool.count for pool in expression.pools)
    for pool in (pool for pool in expression.pools if pool.count):
        addend, times = (_selected(pool), 1) if pool.selection else (_scores(pool), pool.count)
        for _ in range(times):
            total = total + addend if pool.sign > 0 else total - addend
            done += pool.count // times
            yield (done / dice) ** 2
    return {outcome: ways for outcome, ways in total.items() if ways}


def work_for_totals(expression: Expression) -> tuple[float, int]:
    """Estimate the steps that `total_weights` takes, and the number of different totals that it finds."""
    work, totals, span = 0.0, 1, 0
    for pool in (pool for pool in expression.pools if pool.count):
        scores = {sum(map(pool.score, result)) for result in die_results(pool)}
        reach = max(scores) - min(scores)
        if pool.selection:
            kept = len(pool.kept_places(pool.count)) if pool.explosion != "!" else _most_kept(pool)
            values = {value for result in die_results(pool) for value in result}
            scores = set(map(pool.score, values)) | ({0} if pool.explosion == "!" else set())
            reach = kept * (max(scores) - min(scores))
            found = min(reach + 1, comb(kept + len(scores) - 1, kept))
            work += _work_to_select(pool, len(values), kept, found) + totals * found
            span += reach
            totals = min(span + 1, totals * found)
            continue
        before = totals
        for dice in range(1, pool.count + 1):
            work += totals * len(scores)
            span += reach
            totals = min(span + 1, before * comb(dice + len(scores) - 1, dice))
    return work, totals


def _most_kept(pool: Pool) -> int:
    return len(pool.kept_places(pool.count * (MAX_EXPLOSIONS + 1)))


def _work_to_select(pool: Pool, faces: int, kept: int, totals: int) -> float:
    """Estimate the steps that `_selected` takes. The factors are fitted to icepool's measured times."""
    ordinary = min(kept, pool.count)
    if ordinary > 1 and faces > _MOST_SORTED_FACES:
        return inf
    work = faces * (40 * pool.count + ordinary**2 * totals / 8) if ordinary > 1 else 10.0 * faces
    if pool.explosion == "!":
        return work * min(ordinary, 8) + pool.count**2 * (60 * pool.count + 8 * totals)
    return work


def rolled_multisets(weights: Sequence[int], dice: int) -> Mapping[tuple[int, ...], int]:
    """Return each sorted tuple of face numbers that `dice` dice can show, and its weight."""
    if dice < 2:
        return {(face,): ways for face, ways in enumerate(weights)} if dice else {(): 1}
    return dict(icepool.Die(dict(enumerate(weights))).pool(dice).expand().items())


def dealt_multisets(copies: Sequence[int], cards: int) -> Mapping[tuple[int, ...], int]:
    """Return each sorted tuple of card numbers that a hand can hold, and its weight."""
    present = {card: number for card, number in enumerate(copies) if number}
    if cards < 2:
        return {(card,): number for card, number in present.items()} if cards else {(): 1}
    return dict(icepool.Deck(present).deal(cards).expand().items())
