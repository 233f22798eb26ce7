"""The exact odds from any point of a fight, in any turn order, found from its `Steps`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import fsum
from operator import add, mul

from witless.jobs import Job
from witless.minion.fights.engine import Fight
from witless.minion.fights.odds.results import MAX_ROUNDS
from witless.minion.fights.odds.rounds import NEGLIGIBLE
from witless.minion.fights.odds.steps import (
    LANDING,
    UNTESTED,
    Attacks,
    Grid,
    Landing,
    Moment,
    Standing,
    Steps,
)
from witless.minion.fights.odds.sweep import Run, visits


def present_moment(fight: Fight, steps: Steps) -> Moment:
    standing = tuple(tuple(map(fight.order.index, fight.members(side))) for side in fight.sides_in)
    acted = UNTESTED if fight.test_due else fight.actions_used
    return steps.settled(fight.turn, acted, standing, tuple(each.defenses for each in fight.order))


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
            elif any(sum(row) > negligible for row in grid):
                grids = self.grids[moment.standing]
                grids[moment] = _joined(self.steps, moment, grid, grids)

    def fullest(self) -> Standing:
        """Nobody gets up again, so nothing more can arrive where the most are standing."""
        return max(self.grids, key=lambda standing: sum(map(len, standing)))


def _total(grid: Grid) -> float:
    return sum(map(sum, grid))


def _joined(steps: Steps, moment: Moment, grid: Grid, others: Mapping[Moment, Grid]) -> Grid:
    """A grid, which may be empty, together with the one that waits at this moment."""
    there = others.get(moment, ())
    if not (grid and there):
        return grid or there
    if len(there[0]) != len(grid[0]):
        there, grid = steps.filled(moment.standing, there), steps.filled(moment.standing, grid)
    both = [list(map(add, *rows)) for rows in zip(there, grid, strict=False)]
    return [*both, *there[len(both) :], *grid[len(both) :]]


def ending_chances(start: Moment, steps: Steps) -> Job[dict[Standing, float]]:
    """The chance of each ending, by who is left standing. If both sides have someone, it is a stalemate."""
    waiting, stuck = _Waiting(steps), {}
    waiting.add([(start, [[1.0]])])
    while waiting.grids:
        standing = waiting.fullest()
        grids = waiting.grids[standing]
        runs = _usual_runs(steps, min(grids))
        usual = {moment for run in runs for moment in run}
        # After a fall, the next steps may differ from the usual ones, and are played just once.
        while unusual := grids.keys() - usual:
            moment = min(unusual)
            waiting.add(steps[moment].play(grids.pop(moment)))
        del waiting.grids[standing]
        starts, stuck[standing] = visits([_summary(steps, run, grids) for run in runs])
        for run, grid in zip(runs, starts, strict=True):
            for moment in run[:-1]:
                *falls, (_, grid) = steps[moment].play(_joined(steps, moment, grid, grids))
                waiting.add(falls)
        yield 1 - sum(map(len, standing)) / sum(map(len, start.standing))
    return waiting.won | stuck


def _usual_runs(steps: Steps, moment: Moment) -> list[list[Moment]]:
    """The moments that repeat while nobody drops, in runs that each end with a landing."""
    path = []
    while moment.acted != LANDING or moment not in path:
        path.append(moment)
        moment = steps[moment].then
    runs: list[list[Moment]] = [[]]
    for each in path[path.index(moment) + 1 :]:
        runs[-1].append(each)
        if each.acted == LANDING:
            runs.append([])
    runs[-1].append(moment)
    return runs


def _summary(steps: Steps, run: list[Moment], entries: Mapping[Moment, Grid]) -> Run:
    """A run's tests taken together, and all that enters it carried on to its landing."""
    landing = steps[run[-1]]
    assert isinstance(landing, Landing)
    entering: Grid = ()
    awake = [1.0] * len(landing.barrages)
    for moment in run:
        entering = _joined(steps, moment, entering, entries)
        if isinstance(step := steps[moment], Attacks) and step.awake:
            awake = list(map(mul, awake, step.awake))
            entering = entering and step.passed(entering)
    return Run(landing, awake, steps.filled(run[-1].standing, entering or [[0.0]]))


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
                if steps.ends_round(moment):
                    carried.append((steps[moment].then, grid))
                else:
                    waiting.add(steps[moment].play(grid, NEGLIGIBLE), NEGLIGIBLE)
            del waiting.grids[standing]
            yield min(1.0, fsum(lengths.values()))
        if won := fsum(waiting.won.values()):
            lengths[number] = won
        if sum(_total(grid) for _, grid in carried) - stalemate < NEGLIGIBLE * 100:
            break
    return lengths
