"""A fight in any turn order, cut into the steps of an exact chain.

A `Moment` holds all that can differ but the damage of the two front fighters, and a `Grid` gives the
chance of each pair of those. A step is one fighter's test to stay awake, and then every attack that
their side makes before the other side acts or the next test comes.
"""

from collections.abc import Iterator, Sequence
from math import fsum
from operator import mul
from typing import NamedTuple

from witless.minion.fights.combatant import Combatant
from witless.minion.fights.odds.lines import line_of
from witless.minion.fights.odds.volleys import Blows
from witless.minion.fights.stance import Stance
from witless.minion.ranks import gangs_up

# By the damage of the first side's front fighter and then the second's, counted from what they have now.
# A grid may stop short of damage that has no chance.
Grid = Sequence[Sequence[float]]
# Each side's fighters who are still in, as listed.
Standing = tuple[tuple[int, ...], ...]
# An attacker, and their target at each amount of damage.
_Strike = tuple[Stance, tuple[Stance, ...]]

UNTESTED = -1


class Moment(NamedTuple):
    """Fighters go by their place in the turn order, and a `turn` past the last place ends the round.

    `acted` counts the actions used, or is `UNTESTED`.
    """

    turn: int
    acted: int
    standing: Standing
    defenses: tuple[int, ...]


class Barrage(NamedTuple):
    """Some attacks on one fighter. The innermost lists give a chance for each damage taken before them.

    `leaves[n]` is the chance to be left standing with damage n, `fells[n]` that attack n puts the fighter
    out, and `harms` that any attack wounds them.
    """

    leaves: list[list[float]]
    fells: list[list[float]]
    harms: list[float]


class Step(NamedTuple):
    """`awake` and `barrages` go by the damage of the acting `side`'s front fighter.

    The step leads to `failed` if its test is failed, to `felled[n]` if attack n puts the target out,
    and otherwise to `then`.
    """

    side: int
    tests_front: bool
    awake: list[float]
    barrages: list[Barrage]
    failed: Moment
    felled: list[Moment]
    then: Moment

    def turned(self, grid: Grid) -> Grid:
        """The grid with a row for each damage on the acting side; or, given that, the grid as it was."""
        return list(zip(*grid, strict=True)) if self.side else grid

    def falls(self, rows: Grid) -> Iterator[tuple[Moment, Grid]]:
        """What becomes of those `turned` rows if someone drops. A new front fighter's damage counts as 0."""
        if min(self.awake) < 1:
            failing = [1 - awake for awake in self.awake]
            if self.tests_front:
                grid = [[sum(map(mul, column, failing)) for column in zip(*rows, strict=True)]]
            else:
                grid = [[chance * failing[0] for chance in row] for row in rows]
            yield self.failed, self.turned(grid)
        each_row = list(zip(rows, self.awake, self.barrages, strict=False))
        for number, moment in enumerate(self.felled):
            grid = [[awake * sum(map(mul, row, barrage.fells[number]))] for row, awake, barrage in each_row]
            yield moment, self.turned(grid)

    def play(self, grid: Grid, negligible: float = 0.0) -> Iterator[tuple[Moment, Grid]]:
        """Every moment that the step can lead to, with its chances."""
        rows = self.turned(grid)
        yield from self.falls(rows)
        after = [
            [awake * sum(map(mul, row, column)) for column in barrage.leaves]
            if sum(row) > negligible
            else [0.0] * len(barrage.leaves)
            for row, awake, barrage in zip(rows, self.awake, self.barrages, strict=False)
        ]
        yield self.then, self.turned(after)


class Steps:
    """The steps of one turn order, each worked out when it is first met."""

    def __init__(self, order: Sequence[Combatant], blows: Blows) -> None:
        self._order, self._blows = order, blows
        self._lines = [line_of([each], blows.rules) for each in order]
        self._steps: dict[Moment, Step] = {}
        self._stances: dict[tuple[int, int], tuple[Stance, ...]] = {}
        self._barrages: dict[tuple[tuple[_Strike, ...], bool], Barrage] = {}

    def settled(self, moment: Moment) -> Moment:
        """The moment, with the turn passed on until someone has something to do."""
        turn, acted, standing, defenses = moment
        while turn < len(self._order) and all(standing):
            if (turn in standing[0] or turn in standing[1]) and acted < self._order[turn].benefits.actions:
                return Moment(turn, acted, standing, defenses)
            turn, acted = turn + 1, UNTESTED
        return self.round_end(standing)

    def round_end(self, standing: Standing) -> Moment:
        return Moment(len(self._order), UNTESTED, standing, (0,) * len(self._order))

    def next_round(self, end: Moment) -> Moment:
        return self.settled(end._replace(turn=0))

    def filled(self, moment: Moment, grid: Grid) -> Grid:
        """The grid, with zeros for any greater damage that it leaves out."""
        height, width = (len(self._lines[side[0]]) for side in moment.standing)
        if len(grid[0]) < width:
            grid = [[*row, *[0.0] * (width - len(row))] for row in grid]
        return [*grid, *[[0.0] * width] * (height - len(grid))]

    def __getitem__(self, moment: Moment) -> Step:
        if moment not in self._steps:
            self._steps[moment] = self._step(moment)
        return self._steps[moment]

    def _step(self, start: Moment) -> Step:
        side = int(start.turn in start.standing[1])
        allies, (target, *behind) = start.standing[side], start.standing[1 - side]
        front, rank = allies[0], self._order[target].benefits.rank
        attacks, felled, now = [], [], start
        while now is start or self._goes_on(now, allies):
            attacks.append((now.turn, self._stances_of(target, now)))
            defenses = list(now.defenses)
            defenses[target] += gangs_up(self._order[now.turn].benefits.rank, rank, self._blows.rules)
            now = now._replace(acted=max(0, now.acted) + 1, defenses=tuple(defenses))
            felled.append(self._without(target, now))
            now = self.settled(now)

        stances, barrages = self._stances_of(front, start), {}
        for stance in set(stances):
            strikes = tuple(
                (stance if actor == front else self._stances_of(actor, start)[0], targets)
                for actor, targets in attacks
            )
            barrages[stance] = self._barrage(strikes, ends_fight=not behind)
        tested = self._lines[front] if start.turn == front else self._lines[start.turn][:1] * len(stances)
        return Step(
            side=side,
            tests_front=start.turn == front,
            awake=[state.awake if start.acted == UNTESTED else 1.0 for state in tested],
            barrages=[barrages[stance] for stance in stances],
            failed=self._without(start.turn, start),
            felled=felled if behind else felled[:1],
            then=now,
        )

    def _goes_on(self, now: Moment, allies: tuple[int, ...]) -> bool:
        """Whether the same side attacks next, with no test in between."""
        if now.turn not in allies:
            return False
        return now.acted != UNTESTED or (now.turn != allies[0] and self._lines[now.turn][0].awake == 1)

    def _without(self, fallen: int, moment: Moment) -> Moment:
        standing = tuple(tuple(each for each in side if each != fallen) for side in moment.standing)
        defenses = (*moment.defenses[:fallen], 0, *moment.defenses[fallen + 1 :])
        return self.settled(Moment(moment.turn, moment.acted, standing, defenses))

    def _stances_of(self, fighter: int, moment: Moment) -> tuple[Stance, ...]:
        """A fighter's stance at each amount of damage."""
        key = fighter, moment.defenses[fighter]
        if key not in self._stances:
            self._stances[key] = tuple(state.stance(key[1]) for state in self._lines[fighter])
        return self._stances[key]

    def _barrage(self, strikes: tuple[_Strike, ...], *, ends_fight: bool) -> Barrage:
        """Built from the last attack back. If the target's fall `ends_fight`, `fells` is one total."""
        if known := self._barrages.get((strikes, ends_fight)):
            return known
        attacker, targets = strikes[0]
        wounds = [self._blows.chances(attacker, target) for target in targets]
        fells = [[fsum(chances[len(wounds) - damage :]) for damage, chances in enumerate(wounds)]]
        harms = [fsum(chances[1:]) for chances in wounds]
        if len(strikes) == 1:
            rows = [(0.0,) * damage + chances + (0.0,) * len(wounds) for damage, chances in enumerate(wounds)]
            leaves = [[row[damage] for row in rows[: damage + 1]] for damage in range(len(wounds))]
        else:
            rest = self._barrage(strikes[1:], ends_fight=ends_fight)
            leaves = [_before(wounds, column) for column in rest.leaves]
            fells += (_before(wounds, column) for column in rest.fells)
            harms = [
                now + each[0] * later for now, each, later in zip(harms, wounds, rest.harms, strict=True)
            ]
        if ends_fight:
            fells = [list(map(fsum, zip(*fells, strict=True)))]
        self._barrages[strikes, ends_fight] = barrage = Barrage(leaves, fells, harms)
        return barrage


def _before(wounds: list[tuple[float, ...]], after: list[float]) -> list[float]:
    """A chance by the damage taken before an attack, from that chance by the damage taken after it."""
    return [sum(map(mul, wounds[damage], after[damage:])) for damage in range(len(after))]
