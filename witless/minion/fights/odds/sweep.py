"""How often a round that repeats meets each pair of damages, until someone drops.

Damage only grows, so one sweep settles every pair, with a geometric series for the rounds in which nothing
happens. That series works from the chance of a change, which keeps its precision when that chance is tiny.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from operator import mul
from typing import NamedTuple, TypeVar

from witless.minion.fights.odds.steps import Grid, Landing

_Item = TypeVar("_Item")
# A run at one pair of damages: what enters it; its chance to stay awake, what has landed so far from this
# row, and its results; the chance that it harms; and the chances that it leads here from less damage.
_Cell = tuple[float, tuple[float, list[float], list[float]], float, list[float]]


class Run(NamedTuple):
    """One side's turns, up to their `landing`.

    `awake` is the chance that all of its tests are passed, by the damage of the side's front fighter.
    `entering` is what reaches the landing from outside the repeating round.
    """

    landing: Landing
    awake: Sequence[float]
    entering: Grid


def visits(cycle: Sequence[Run]) -> tuple[list[Grid], float]:
    """For each run, how often on average the run before it leads to each pair of damages.

    Also gives the chance to reach a pair from which nothing can happen.
    """
    starts: list[list[float]] = [[] for _ in cycle]
    cells = zip(*map(_cells, cycle, starts), strict=True)
    stuck = _sweep_two(cells) if len(cycle) == 2 else _sweep(cells)
    width = len(cycle[0].entering[0])
    return [[found[at : at + width] for at in range(0, len(found), width)] for found in starts], stuck


def _cells(run: Run, found: list[float]) -> Iterable[_Cell]:
    side, barrages = run.landing.side, run.landing.barrages

    def in_order(rows: Sequence[Iterable[_Item]]) -> Iterable[_Item]:
        return chain.from_iterable(zip(*rows, strict=True) if side else rows)

    return zip(
        chain.from_iterable(run.entering),
        in_order([repeat((awake, [], found), len(barrages[0].harms)) for awake in run.awake]),
        in_order([each.harms for each in barrages]),
        in_order([each.leaves for each in barrages]),
        strict=True,
    )


def _sweep(cells: Iterable[Sequence[_Cell]]) -> float:
    stuck = 0.0
    for cell in cells:
        flow = any_change = 0.0
        for entering, (awake, landed, found), harm, column in cell:
            wounded = sum(map(mul, landed, column), 0.0)
            found.append(flow)
            landed.append(flow := flow * awake + entering)
            flow = flow * (1.0 - harm) + wounded
            any_change += (1.0 - any_change) * (1.0 - awake + awake * harm)
        if not any_change:
            stuck += flow
            continue
        flow /= any_change
        for _, (awake, landed, found), harm, _ in cell:
            found[-1] += flow
            flow *= awake
            landed[-1] += flow
            flow *= 1.0 - harm
    return stuck


def _sweep_two(cells: Iterable[Sequence[_Cell]]) -> float:
    """`_sweep` without its inner loops, for the usual round, in which each side has one run."""
    stuck = 0.0
    for one, two in cells:
        entering_1, (awake_1, landed_1, found_1), harm_1, column_1 = one
        entering_2, (awake_2, landed_2, found_2), harm_2, column_2 = two
        start_2 = entering_1 * (1.0 - harm_1) + sum(map(mul, landed_1, column_1), 0.0)
        start_1 = entering_2 * (1.0 - harm_2) + sum(map(mul, landed_2, column_2), 0.0)
        change_1, change_2 = 1.0 - awake_1 + awake_1 * harm_1, 1.0 - awake_2 + awake_2 * harm_2
        if any_change := change_1 + (1.0 - change_1) * change_2:
            start_1 = (start_1 + start_2 * (1.0 - change_2)) / any_change
            start_2 += start_1 * (1.0 - change_1)
        else:
            stuck += start_1 + start_2
        found_1.append(start_1)
        found_2.append(start_2)
        landed_1.append(start_1 * awake_1 + entering_1)
        landed_2.append(start_2 * awake_2 + entering_2)
    return stuck
