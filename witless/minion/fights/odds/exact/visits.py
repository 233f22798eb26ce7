"""The expected number of visits to each pair of damages, while the same round repeats and nobody drops.

Damage only grows, so the linear system is triangular and forward substitution solves it. Rounds in which
nothing happens form a geometric series. Its sum is worked out from the chance of a change, which stays
precise when that chance is tiny.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from operator import mul
from typing import NamedTuple, TypeVar

from witless.minion.fights.odds.exact.steps import DamageStep, Grid

_Item = TypeVar("_Item")
# One phase at one pair of damages: the inflow; the chance to stay awake, the attacks made so far in this row,
# and the list of results; the chance to wound; and the damage matrix's column that leads here.
_Cell = tuple[float, tuple[float, list[float], list[float]], float, list[float]]


class Phase(NamedTuple):
    """One side's consecutive turns, which end in a `damage` step.

    `awake` is the chance to pass all of their tests, at each damage of the side's front fighter.
    `inflow` is the chance to reach the damage step from outside the repeating round.
    """

    damage: DamageStep
    awake: Sequence[float]
    inflow: Grid


def expected_visits(cycle: Sequence[Phase]) -> tuple[list[Grid], float]:
    """Return how often each phase is entered from the one before it, and the chance of a stalemate."""
    results: list[list[float]] = [[] for _ in cycle]
    stalemate = 0.0
    for cells in zip(*map(_cells, cycle, results), strict=True):
        flow = any_change = 0.0
        for inflow, (awake, attacks, visits), wounds, column in cells:
            wounded = sum(map(mul, attacks, column), 0.0)
            visits.append(flow)
            attacks.append(flow := flow * awake + inflow)
            flow = flow * (1.0 - wounds) + wounded
            any_change += (1.0 - any_change) * (1.0 - awake + awake * wounds)
        if not any_change:
            stalemate += flow
            continue
        flow /= any_change
        for _, (awake, attacks, visits), wounds, _ in cells:
            visits[-1] += flow
            flow *= awake
            attacks[-1] += flow
            flow *= 1.0 - wounds
    width = len(cycle[0].inflow[0])
    return [[each[at : at + width] for at in range(0, len(each), width)] for each in results], stalemate


def _cells(phase: Phase, visits: list[float]) -> Iterable[_Cell]:
    """List what `expected_visits` needs at each pair of damages, in row-major order."""
    side, matrices = phase.damage.side, phase.damage.matrices

    def flatten(rows: Sequence[Iterable[_Item]]) -> Iterable[_Item]:
        return chain.from_iterable(zip(*rows, strict=True) if side else rows)

    return zip(
        chain.from_iterable(phase.inflow),
        flatten([repeat((awake, [], visits), len(matrices[0].wounds)) for awake in phase.awake]),
        flatten([each.wounds for each in matrices]),
        flatten([each.columns for each in matrices]),
        strict=True,
    )
