"""The states of a fight in any turn order, and the steps that lead from one to the next.

Under the standard tactics only a side's front fighter, the first who is still in, is ever hit. A state is
therefore a `Moment` plus the damage of the two front fighters, and a `Grid` holds the chance of each pair of
damages at one moment.

Multiplying a grid by a damage matrix is the slow part. So a side's attacks stay `pending` until the other
side is about to act, and one `DamageStep` then applies them all. Until that step, a grid still includes the
fights that those attacks have ended; the damage matrix leaves them out.
"""

from collections.abc import Sequence
from functools import cache
from itertools import repeat
from operator import mul
from typing import NamedTuple

from witless.minion.fights.combatant import Combatant
from witless.minion.fights.odds.exact.matrices import AttackMatrices, DamageMatrix
from witless.minion.fights.stance import Stance
from witless.minion.ranks import gangs_up
from witless.minion.wounds import awake_chance, can_stay_awake
from witless.rules import Rules

# Rows are the damage levels of the first side's front fighter, and columns the second's. Index 0 is the
# damage that they have at the start. Rows and columns of zeros at the end may be left out.
Grid = Sequence[Sequence[float]]
# Each side's fighters who are still in, as listed. A fighter is known by their place in the turn order.
Standing = tuple[tuple[int, ...], ...]
# For each attack whose damage is not yet applied: the attacker, the target's defenses so far, and the round.
Pending = tuple[tuple[int, int, int], ...]

DAMAGE_DUE, TEST_DUE = -2, -1


class Moment(NamedTuple):
    """Everything in a state but the front fighters' damage. A `turn` past the last place ends the round.

    `acted` counts the actions used in this turn. Before the first, it is `DAMAGE_DUE` if the other side's
    attacks are pending, and then `TEST_DUE` until any test to stay awake is made. The `round` stops counting
    once no rule can tell later rounds apart.
    """

    round: int
    turn: int
    acted: int
    standing: Standing
    defenses: tuple[int, ...]
    pending: Pending = ()


def damage_levels(fighter: Combatant, rules: Rules) -> range:
    """Return the amounts of damage, from the present one up, that leave this fighter in."""
    wounds, physique = fighter.benefits.wounds, fighter.physique(rules)
    most = max(wounds - 1, fighter.damage)
    while can_stay_awake(physique, wounds - most - 1, rules):
        most += 1
    return range(fighter.damage, most + 1)


def _transpose_if(side: int, grid: Grid) -> Grid:
    """Transpose the grid for the second side, so that its rows are that side's damage levels."""
    return list(zip(*grid, strict=True)) if side else grid


def _scale_rows(rows: Grid, factors: Sequence[float]) -> Grid:
    return [
        row if factor == 1.0 else [chance * factor for chance in row]
        for row, factor in zip(rows, factors, strict=False)
    ]


class AttackStep(NamedTuple):
    """One fighter's test to stay awake, followed by their side's attacks up to the next test or damage step.

    The step leads to `passed_out`, to one of the moments in `drops` at which the target has just gone out, or
    else to `then`. Lists are indexed by the damage of the `side`'s front fighter. `awake` is the chance to
    pass the test, and is empty if it cannot fail.
    """

    then: Moment
    side: int = 0
    drops: Sequence[tuple[Moment, Grid]] = ()
    awake: Sequence[float] = ()
    passed_out: Moment | None = None
    tests_front: bool = False

    def stayed_awake(self, grid: Grid) -> Grid:
        """Return the part of a grid in which the test is passed."""
        return _transpose_if(self.side, _scale_rows(_transpose_if(self.side, grid), self.awake))

    def play(self, grid: Grid, negligible: float = 0.0) -> list[tuple[Moment, Grid]]:
        """Return every moment that the step can lead to, each with its grid. `then` comes last."""
        rows, outcomes = _transpose_if(self.side, grid), []
        if self.passed_out:
            failing = [1.0 - awake for awake in self.awake]
            if self.tests_front:  # the next fighter steps up, at damage index 0
                fallen: Grid = [[sum(map(mul, column, failing), 0.0) for column in zip(*rows, strict=True)]]
            else:
                fallen = _scale_rows(rows, failing)
            outcomes.append((self.passed_out, _transpose_if(self.side, fallen)))
            rows = _scale_rows(rows, self.awake)
            grid = _transpose_if(self.side, rows)
        for moment, drops in self.drops:
            chances = list(map(sum, map(map, repeat(mul), rows, drops)))
            outcomes.append((moment, _transpose_if(1 - self.side, [chances])))
        return [*outcomes, (self.then, grid)]


class DamageStep(NamedTuple):
    """Applies a `side`'s pending attacks. It has one matrix for each damage of that side's front fighter."""

    then: Moment
    side: int
    matrices: list[DamageMatrix]

    def play(self, grid: Grid, negligible: float = 0.0) -> list[tuple[Moment, Grid]]:
        """Return the next moment with its grid. A row whose total is `negligible` becomes zeros."""
        after = [
            matrix.apply(row) if sum(row) > negligible else [0.0] * len(matrix.columns)
            for row, matrix in zip(_transpose_if(self.side, grid), self.matrices, strict=False)
        ]
        return [(self.then, _transpose_if(self.side, after))]


class Steps(dict[Moment, AttackStep | DamageStep]):
    """The step from each moment of one turn order, built when it is first looked up."""

    def __init__(self, order: Sequence[Combatant], attacks: AttackMatrices) -> None:
        rules = attacks.rules
        self._order, self._attacks = order, attacks
        self._levels = [damage_levels(each, rules) for each in order]
        self._awake = [
            [awake_chance(each.physique(rules), each.benefits.wounds - damage, rules) for damage in levels]
            for each, levels in zip(order, self._levels, strict=True)
        ]
        self._stances, self._matrices = cache(self._find_stances), cache(self._find_matrices)

    def next_moment(
        self,
        round: int,
        turn: int,
        acted: int,
        standing: Standing,
        defenses: tuple[int, ...],
        pending: Pending = (),
    ) -> Moment:
        """Pass the turn on from this point until someone has something to do, or the round ends."""
        (ones, twos), round = standing, min(round, self._attacks.cache_keys.settled)
        while turn < len(defenses) and ones and twos:
            if (turn in ones or turn in twos) and acted < self._order[turn].benefits.actions:
                side_changes = pending and (turn in ones) != (pending[0][0] in ones)
                return Moment(round, turn, DAMAGE_DUE if side_changes else acted, standing, defenses, pending)
            turn, acted = turn + 1, TEST_DUE
        return Moment(round, len(defenses), TEST_DUE, standing, (0,) * len(defenses), pending)

    def ends_round(self, moment: Moment) -> bool:
        """Return whether everyone has had their turn."""
        return moment.turn == len(self._order)

    def pad(self, standing: Standing, grid: Grid) -> Grid:
        """Pad a grid with zeros, to cover every damage level of both front fighters."""
        height, width = (len(self._levels[side[0]]) for side in standing)
        if len(grid[0]) < width:
            grid = [[*row, *[0.0] * (width - len(row))] for row in grid]
        return [*grid, *[[0.0] * width] * (height - len(grid))]

    def __missing__(self, moment: Moment) -> AttackStep | DamageStep:
        number, turn, acted, standing, defenses, pending = moment
        if self.ends_round(moment):
            self[moment] = AttackStep(self.next_moment(number + 1, 0, TEST_DUE, standing, defenses, pending))
        elif acted == DAMAGE_DUE:
            side = int(turn in standing[0])
            matrices = self._matrices(standing[side][0], standing[1 - side][0], pending)
            self[moment] = DamageStep(Moment(number, turn, TEST_DUE, standing, defenses), side, matrices)
        else:
            self[moment] = self._attack_step(moment)
        return self[moment]

    def _attack_step(self, start: Moment) -> AttackStep:
        side = int(start.turn in start.standing[1])
        allies, target = start.standing[side], start.standing[1 - side][0]
        front, rank = allies[0], self._order[target].benefits.rank
        drops, now = [], start
        while now is start or (now.turn in allies and not self._test_chances(now, front)):
            number, turn, acted, standing, defenses, pending = now
            pending += ((turn, defenses[target], self._attacks.cache_keys.round[number]),)
            if gangs_up(self._order[turn].benefits.rank, rank, self._attacks.rules):
                defenses = (*defenses[:target], defenses[target] + 1, *defenses[target + 1 :])
            acted = max(0, acted) + 1
            dropped = self.next_moment(number, turn, acted, *_without(target, standing, defenses))
            drops.append((dropped, [each.drops for each in self._matrices(front, target, pending)]))
            now = self.next_moment(number, turn, acted, standing, defenses, pending)
        if not (awake := self._test_chances(start, front)):
            return AttackStep(now, side, drops)
        number, turn, acted, standing, defenses, pending = start
        passed_out = self.next_moment(number, turn, acted, *_without(turn, standing, defenses), pending)
        return AttackStep(now, side, drops, awake, passed_out, tests_front=turn == front)

    def _test_chances(self, moment: Moment, front: int) -> list[float]:
        """Return the chance to stay awake at each damage of the front fighter, or [] if no test can fail."""
        awake = self._awake[moment.turn]
        if moment.turn != front:
            awake = awake[:1] * len(self._awake[front])
        return awake if moment.acted == TEST_DUE and min(awake) < 1 else []

    def _find_matrices(self, front: int, target: int, pending: Pending) -> list[DamageMatrix]:
        """Return the matrix of the pending attacks, at each damage of their side's front fighter."""
        attacker, defenses, number = pending[-1]
        stances, targets = self._stances(attacker, 0), self._stances(target, defenses)
        if attacker != front:
            stances = stances[:1] * len(self._levels[front])
        by_stance = {stance: self._attacks[stance, targets, number] for stance in set(stances)}
        last = [by_stance[stance] for stance in stances]
        if len(pending) == 1:
            return last
        return list(map(DamageMatrix.then, self._matrices(front, target, pending[:-1]), last))

    def _find_stances(self, place: int, defenses: int) -> tuple[Stance, ...]:
        """Return a fighter's stance at each damage level, after that many defenses in the round."""
        fighter, wounds = self._order[place].copy(), self._attacks.cache_keys.wounds
        fighter.defenses, most = defenses, fighter.benefits.wounds
        return tuple(fighter.stance_at(wounds[most - damage]) for damage in self._levels[place])


def _without(fallen: int, standing: Standing, defenses: tuple[int, ...]) -> tuple[Standing, tuple[int, ...]]:
    left = tuple([tuple([each for each in side if each != fallen]) for side in standing])
    return left, (*defenses[:fallen], 0, *defenses[fallen + 1 :])
