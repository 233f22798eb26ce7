"""Follows a fight's `Steps` from one moment, to find how it ends and how many rounds it lasts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import fsum
from operator import add, mul

from witless.jobs import Job
from witless.minion.fights.odds.exact.steps import (
    DAMAGE_DUE,
    AttackStep,
    DamageStep,
    Grid,
    Moment,
    Standing,
    Steps,
)
from witless.minion.fights.odds.exact.visits import Phase, expected_visits
from witless.minion.fights.odds.results import MAX_ROUNDS

# Only the distribution of rounds drops chances this small; wins and losses keep every one.
NEGLIGIBLE = 1e-10


class _Frontier:
    """The grids that are still to be played on, grouped by who is standing, and the fights already `won`."""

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
                grids[moment] = _merge(self.steps, moment, grid, grids)

    def most_standing(self) -> Standing:
        """Return the group to play next. Nobody gets up again, so no other group can lead to it."""
        return max(self.grids, key=lambda standing: sum(map(len, standing)))


def _total(grid: Grid) -> float:
    return sum(map(sum, grid))


def _merge(steps: Steps, moment: Moment, grid: Grid, others: Mapping[Moment, Grid]) -> Grid:
    """Add `grid` to the one that `others` has for this moment. Either may be empty."""
    other = others.get(moment, ())
    if not (grid and other):
        return grid or other
    if len(other[0]) != len(grid[0]):
        other, grid = steps.pad(moment.standing, other), steps.pad(moment.standing, grid)
    both = [list(map(add, *rows)) for rows in zip(other, grid, strict=False)]
    return [*both, *other[len(both) :], *grid[len(both) :]]


def ending_chances(start: Moment, steps: Steps) -> Job[dict[Standing, float]]:
    """Find the chance of each ending, by who is left standing. Someone on both sides means a stalemate."""
    frontier, stalemates = _Frontier(steps), {}
    frontier.add([(start, [[1.0]])])
    while frontier.grids:
        standing = frontier.most_standing()
        grids = frontier.grids[standing]
        cycle = _repeating_round(steps, min(grids))
        repeating = {moment for moments in cycle for moment in moments}
        done = 1 - sum(map(len, standing)) / sum(map(len, start.standing))
        # Early rounds that rules set apart, and the steps just after someone drops, are played only once.
        while once := grids.keys() - repeating:
            moment = min(once)
            frontier.add(steps[moment].play(grids.pop(moment)))
            if steps.ends_round(moment):
                yield done
        del frontier.grids[standing]
        visits, stalemates[standing] = expected_visits([_phase(steps, moments, grids) for moments in cycle])
        for moments, grid in zip(cycle, visits, strict=True):
            for moment in moments[:-1]:
                *drops, (_, grid) = steps[moment].play(_merge(steps, moment, grid, grids))
                frontier.add(drops)
        yield done
    return frontier.won | stalemates


def _repeating_round(steps: Steps, moment: Moment) -> list[list[Moment]]:
    """Return the cycle of moments that repeats while nobody drops, split after each damage step."""
    path = []
    while moment.acted != DAMAGE_DUE or moment not in path:
        path.append(moment)
        moment = steps[moment].then
    phases: list[list[Moment]] = [[]]
    for each in path[path.index(moment) + 1 :]:
        phases[-1].append(each)
        if each.acted == DAMAGE_DUE:
            phases.append([])
    phases[-1].append(moment)
    return phases


def _phase(steps: Steps, moments: list[Moment], arrivals: Mapping[Moment, Grid]) -> Phase:
    """Combine the tests at these moments, and carry the `arrivals` at them forward to the damage step."""
    damage = steps[moments[-1]]
    assert isinstance(damage, DamageStep)
    inflow: Grid = ()
    awake = [1.0] * len(damage.matrices)
    for moment in moments:
        inflow = _merge(steps, moment, inflow, arrivals)
        if isinstance(step := steps[moment], AttackStep) and step.awake:
            awake = list(map(mul, awake, step.awake))
            inflow = inflow and step.stayed_awake(inflow)
    return Phase(damage, awake, steps.pad(moments[-1].standing, inflow or [[0.0]]))


def round_chances(start: Moment, steps: Steps, first: int, stalemate: float) -> Job[dict[int, float]]:
    """Find the chance that the fight is won in each round, by playing it forward from round `first`."""
    lengths: dict[int, float] = {}
    undecided: list[tuple[Moment, Grid]] = [(start, [[1.0]])]
    for number in range(first, first + MAX_ROUNDS):
        frontier = _Frontier(steps)
        frontier.add(undecided, NEGLIGIBLE)
        undecided = []
        while frontier.grids:
            grids = frontier.grids[standing := frontier.most_standing()]
            while grids:
                grid = grids.pop(moment := min(grids))
                if steps.ends_round(moment):
                    undecided.append((steps[moment].then, grid))
                else:
                    frontier.add(steps[moment].play(grid, NEGLIGIBLE), NEGLIGIBLE)
            del frontier.grids[standing]
            yield min(1.0, fsum(lengths.values()))
        if won := fsum(frontier.won.values()):
            lengths[number] = won
        if sum(_total(grid) for _, grid in undecided) - stalemate < NEGLIGIBLE * 100:
            break
    return lengths
