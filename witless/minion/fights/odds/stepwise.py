"""The exact odds from any point of a fight, in any turn order, found from its `Steps`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from math import fsum
from operator import add, mul
from typing import TypeVar

from witless.jobs import Job
from witless.minion.fights.engine import Fight
from witless.minion.fights.odds.results import MAX_ROUNDS
from witless.minion.fights.odds.rounds import NEGLIGIBLE
from witless.minion.fights.odds.steps import UNTESTED, Grid, Moment, Standing, Step, Steps

_Cell = TypeVar("_Cell")


def present_moment(fight: Fight, steps: Steps) -> Moment:
    standing = tuple(tuple(map(fight.order.index, fight.members(side))) for side in fight.sides_in)
    acted = UNTESTED if fight.test_due else fight.actions_used
    return steps.settled(Moment(fight.turn, acted, standing, tuple(each.defenses for each in fight.order)))


class _Waiting:
    """The chances that have yet to be played on, by who is standing and then by moment."""

    def __init__(self, steps: Steps) -> None:
        self.steps = steps
        self.grids: dict[Standing, dict[Moment, Grid]] = defaultdict(dict)
        self.won: dict[Standing, float] = defaultdict(float)

    def add(self, arrivals: Iterable[tuple[Moment, Grid]], negligible: float = 0.0) -> None:
        for moment, grid in arrivals:
            if not all(moment.standing):
                self.won[moment.standing] += _total(grid)
            elif _total(grid) > negligible:
                grids = self.grids[moment.standing]
                if there := grids.get(moment):
                    if (len(there), len(there[0])) != (len(grid), len(grid[0])):
                        there, grid = self.steps.filled(moment, there), self.steps.filled(moment, grid)
                    grid = [list(map(add, *rows)) for rows in zip(there, grid, strict=True)]
                grids[moment] = grid

    def fullest(self) -> Standing:
        """Nobody gets up again, so nothing more can arrive where the most are standing."""
        return max(self.grids, key=lambda standing: sum(map(len, standing)))


def _total(grid: Grid) -> float:
    return sum(map(sum, grid))


def ending_chances(start: Moment, steps: Steps) -> Job[dict[Standing, float]]:
    """The chance of each ending, by who is left standing. If both sides have someone, it is a stalemate."""
    waiting, stuck = _Waiting(steps), {}
    waiting.add([(start, [[1.0]])])
    while waiting.grids:
        standing = waiting.fullest()
        grids, end = waiting.grids[standing], steps.round_end(standing)
        usual = [steps.next_round(end)]
        while (moment := steps[usual[-1]].then) != end:
            usual.append(moment)
        # After a fall, the rest of the round may differ from the usual one, and is played just once.
        while unusual := grids.keys() - {*usual, end}:
            moment = min(unusual)
            waiting.add(steps[moment].play(grids.pop(moment)))
        if end in grids:
            waiting.add([(usual[0], grids.pop(end))])
        del waiting.grids[standing]
        cycle = [steps[moment] for moment in usual]
        entries = [steps.filled(moment, grids.get(moment, [[0.0]])) for moment in usual]
        visits, stuck[standing] = _visits(cycle, entries)
        for step, rows in zip(cycle, visits, strict=True):
            waiting.add(step.falls(rows))
        yield 1 - sum(map(len, standing)) / sum(map(len, start.standing))
    return waiting.won | stuck


def _visits(cycle: Sequence[Step], entries: Sequence[Grid]) -> tuple[list[Grid], float]:
    """How often each step of a round is met with each pair of damages, on average, before anyone drops.

    Damage only grows, so one sweep settles every pair, with a geometric series for the rounds in which
    nothing happens. Also gives the chance to reach a pair from which nothing can.
    """
    visits: list[list[list[float]]] = [[[] for _ in step.awake] for step in cycle]
    changes, cells = [0.0] * sum(map(len, entries[0])), []
    for step, entry, rows in zip(cycle, entries, visits, strict=True):
        width = len(step.barrages[0].harms)
        awake = _by_cell(step, [[chance] * width for chance in step.awake])
        harms = _by_cell(step, [each.harms for each in step.barrages])
        # Working from the chance of a change keeps its precision when that chance is tiny.
        change = [1 - up + up * harm for up, harm in zip(awake, harms, strict=True)]
        changes = [early + (1 - early) * late for early, late in zip(changes, change, strict=True)]
        earlier = _by_cell(step, [repeat(row, width) for row in rows])
        leaves = _by_cell(step, [each.leaves for each in step.barrages])
        cells.append(zip(chain.from_iterable(entry), change, awake, earlier, leaves, strict=True))

    stuck = 0.0
    for any_change, cell in zip(changes, zip(*cells, strict=True), strict=True):
        flow = 0.0
        for entering, leaving, up, row, column in cell:
            flow += entering
            wounded = up * sum(map(mul, row, column))
            row.append(flow)
            flow = flow * (1 - leaving) + wounded
        if not any_change:
            stuck += flow
            continue
        flow /= any_change
        for _, leaving, _, row, _ in cell:
            row[-1] += flow
            flow *= 1 - leaving
    return list(visits), stuck


def _by_cell(step: Step, rows: Sequence[Iterable[_Cell]]) -> list[_Cell]:
    """Rows that go by the acting side's damage, as one list in a grid's own order."""
    return list(chain.from_iterable(zip(*rows, strict=True) if step.side else rows))


def round_chances(start: Moment, steps: Steps, first: int, stalemate: float) -> Job[dict[int, float]]:
    """The chance that the fight is won in each round, when `start` is in round `first`."""
    lengths: dict[int, float] = {}
    carried: list[tuple[Moment, Grid]] = [(start, [[1.0]])]
    for number in range(first, first + MAX_ROUNDS):
        waiting = _Waiting(steps)
        waiting.add(carried, NEGLIGIBLE)
        carried = []
        while waiting.grids:
            grids = waiting.grids[standing := waiting.fullest()]
            while grids:
                grid = grids.pop(moment := min(grids))
                if moment == steps.round_end(standing):
                    carried.append((steps.next_round(moment), grid))
                else:
                    waiting.add(steps[moment].play(grid, NEGLIGIBLE), NEGLIGIBLE)
            del waiting.grids[standing]
            yield min(1.0, fsum(lengths.values()))
        if won := fsum(waiting.won.values()):
            lengths[number] = won
        if sum(_total(grid) for _, grid in carried) - stalemate < NEGLIGIBLE * 100:
            break
    return lengths
