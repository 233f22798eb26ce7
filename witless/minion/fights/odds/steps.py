"""A fight in any turn order, cut into the steps of an exact chain.

A `Moment` holds all that can differ but the damage of the two front fighters, and a `Grid` gives the
chance of each pair of those. Adding damage to a grid is the costly part, so attacks stay `pending` until
the other side is about to act, and then make one `Landing` together. Until then a grid also counts the
fights that those attacks have ended. A `Barrage` leaves them out, so they lead to nothing more.
"""

from collections.abc import Sequence
from functools import cache
from itertools import repeat
from operator import mul
from typing import NamedTuple

from witless.minion.fights.combatant import Combatant
from witless.minion.fights.odds.barrages import Barrage, one_attack
from witless.minion.fights.odds.lines import line_of
from witless.minion.fights.odds.volleys import Blows
from witless.minion.fights.stance import Stance
from witless.minion.ranks import gangs_up

# By the damage of the first side's front fighter and then the second's, counted from what they have now.
# A grid may stop short of damage that has no chance.
Grid = Sequence[Sequence[float]]
# Each side's fighters who are still in, as listed.
Standing = tuple[tuple[int, ...], ...]
# For each attack: who made it, and the defenses that they and their target had made by then.
Pending = tuple[tuple[int, int, int], ...]

LANDING, UNTESTED = -2, -1


class Moment(NamedTuple):
    """Fighters go by their place in the turn order, and a `turn` past the last place ends the round.

    `acted` counts the actions used. Before that it is `LANDING`, if attacks must land, and then `UNTESTED`.
    """

    turn: int
    acted: int
    standing: Standing
    defenses: tuple[int, ...]
    pending: Pending = ()


def turned(grid: Grid, side: int) -> Grid:
    """The grid with a row for each damage on this side; or, given that, the grid as it was."""
    return list(zip(*grid, strict=True)) if side else grid


class Attacks(NamedTuple):
    """One fighter's test to stay awake, and then their side's attacks up to the next test or landing.

    The lists go by the damage of the `side`'s front fighter, and `awake` is empty if no test can fail. The
    step leads to `failed`, or to one of the moments at which the target is `felled`, or else to `then`.
    """

    then: Moment
    side: int = 0
    felled: Sequence[tuple[Moment, Grid]] = ()
    awake: Sequence[float] = ()
    failed: Moment | None = None
    tests_front: bool = False

    def passed(self, grid: Grid) -> Grid:
        """The part of a grid in which the test is passed."""
        return turned(_scaled(turned(grid, self.side), self.awake), self.side) if self.awake else grid

    def play(self, grid: Grid, negligible: float = 0.0) -> list[tuple[Moment, Grid]]:
        """Every moment that the step can lead to, with its chances, and `then` last.

        A new front fighter's damage counts as 0.
        """
        rows, outcomes = turned(grid, self.side), []
        if self.failed:
            failing = [1.0 - awake for awake in self.awake]
            if self.tests_front:
                fallen: Grid = [[sum(map(mul, column, failing), 0.0) for column in zip(*rows, strict=True)]]
            else:
                fallen = _scaled(rows, failing)
            outcomes.append((self.failed, turned(fallen, self.side)))
            rows = _scaled(rows, self.awake)
            grid = turned(rows, self.side)
        for moment, fells in self.felled:
            chances = list(map(sum, map(map, repeat(mul), rows, fells)))
            outcomes.append((moment, turned([chances], 1 - self.side)))
        return [*outcomes, (self.then, grid)]


def _scaled(rows: Grid, shares: Sequence[float]) -> Grid:
    return [
        row if share == 1.0 else [chance * share for chance in row]
        for row, share in zip(rows, shares, strict=False)
    ]


class Landing(NamedTuple):
    """A `side`'s pending attacks do their damage. `barrages` go by the damage of its front fighter."""

    then: Moment
    side: int
    barrages: list[Barrage]

    def play(self, grid: Grid, negligible: float = 0.0) -> list[tuple[Moment, Grid]]:
        after = [
            barrage.after(row) if sum(row) > negligible else [0.0] * len(barrage.leaves)
            for row, barrage in zip(turned(grid, self.side), self.barrages, strict=False)
        ]
        return [(self.then, turned(after, self.side))]


class Steps(dict[Moment, Attacks | Landing]):
    """The steps of one turn order, each worked out when it is first met."""

    def __init__(self, order: Sequence[Combatant], blows: Blows) -> None:
        self._blows = blows
        self._benefits = [each.benefits for each in order]
        self._lines = [line_of([each], blows.rules) for each in order]
        self._awake = [[state.awake for state in line] for line in self._lines]
        self._stances, self._barrages = cache(self._stances_of), cache(self._barrages_of)
        self._attacks, self._attack = cache(self._attacks_of), cache(self._attack_on)

    def settled(
        self, turn: int, acted: int, standing: Standing, defenses: tuple[int, ...], pending: Pending = ()
    ) -> Moment:
        """That moment, with the turn passed on until someone has something to do."""
        ones, twos = standing
        while turn < len(defenses) and ones and twos:
            if (turn in ones or turn in twos) and acted < self._benefits[turn].actions:
                lands = pending and (turn in ones) != (pending[0][0] in ones)
                return Moment(turn, LANDING if lands else acted, standing, defenses, pending)
            turn, acted = turn + 1, UNTESTED
        return Moment(len(defenses), UNTESTED, standing, (0,) * len(defenses), pending)

    def ends_round(self, moment: Moment) -> bool:
        return moment.turn == len(self._lines)

    def filled(self, standing: Standing, grid: Grid) -> Grid:
        """The grid, with zeros for any greater damage that it leaves out."""
        height, width = (len(self._lines[side[0]]) for side in standing)
        if len(grid[0]) < width:
            grid = [[*row, *[0.0] * (width - len(row))] for row in grid]
        return [*grid, *[[0.0] * width] * (height - len(grid))]

    def __missing__(self, moment: Moment) -> Attacks | Landing:
        turn, acted, standing, defenses, pending = moment
        if self.ends_round(moment):
            self[moment] = Attacks(self.settled(0, UNTESTED, standing, defenses, pending))
        elif acted == LANDING:
            side = int(turn in standing[0])
            barrages = self._barrages(standing[side][0], standing[1 - side][0], pending)
            self[moment] = Landing(Moment(turn, UNTESTED, standing, defenses), side, barrages)
        else:
            self[moment] = self._attacks_from(moment)
        return self[moment]

    def _attacks_from(self, start: Moment) -> Attacks:
        side = int(start.turn in start.standing[1])
        allies, target = start.standing[side], start.standing[1 - side][0]
        front, rank = allies[0], self._benefits[target].rank
        felled, now = [], start
        while now is start or (now.turn in allies and not self._test(now, front)):
            turn, acted, standing, defenses, pending = now
            pending += ((turn, defenses[turn], defenses[target]),)
            if gangs_up(self._benefits[turn].rank, rank, self._blows.rules):
                defenses = (*defenses[:target], defenses[target] + 1, *defenses[target + 1 :])
            acted = max(0, acted) + 1
            fallen = self.settled(turn, acted, *_without(target, standing, defenses))
            felled.append((fallen, [each.fells for each in self._barrages(front, target, pending)]))
            now = self.settled(turn, acted, standing, defenses, pending)
        if not (awake := self._test(start, front)):
            return Attacks(now, side, felled)
        turn, acted, standing, defenses, pending = start
        failed = self.settled(turn, acted, *_without(turn, standing, defenses), pending)
        return Attacks(now, side, felled, awake, failed, tests_front=turn == front)

    def _test(self, moment: Moment, front: int) -> list[float]:
        """By the front fighter's damage, the chance to pass the test that is due. Empty if it cannot fail."""
        awake = self._awake[moment.turn]
        if moment.turn != front:
            awake = awake[:1] * len(self._awake[front])
        return awake if moment.acted == UNTESTED and min(awake) < 1 else []

    def _barrages_of(self, front: int, target: int, pending: Pending) -> list[Barrage]:
        """The pending attacks, at each damage of their side's front fighter."""
        last = self._attacks(target, *pending[-1])
        if pending[-1][0] != front:
            last = last[:1] * len(self._lines[front])
        if len(pending) == 1:
            return last
        return list(map(Barrage.then, self._barrages(front, target, pending[:-1]), last))

    def _attacks_of(self, target: int, actor: int, defenses: int, target_defenses: int) -> list[Barrage]:
        """One attack, at each damage of the fighter who makes it."""
        stances, targets = self._stances(actor, defenses), self._stances(target, target_defenses)
        attacks = {stance: self._attack(stance, targets) for stance in set(stances)}
        return [attacks[stance] for stance in stances]

    def _attack_on(self, attacker: Stance, targets: tuple[Stance, ...]) -> Barrage:
        return one_attack([self._blows.chances(attacker, target) for target in targets])

    def _stances_of(self, fighter: int, defenses: int) -> tuple[Stance, ...]:
        """A fighter's stance at each amount of damage."""
        return tuple(state.stance(defenses) for state in self._lines[fighter])


def _without(fallen: int, standing: Standing, defenses: tuple[int, ...]) -> tuple[Standing, tuple[int, ...]]:
    left = tuple([tuple([each for each in side if each != fallen]) for side in standing])
    return left, (*defenses[:fallen], 0, *defenses[fallen + 1 :])
