"""The roll on the table: an attack or a test that waits for real dice, or that a drama point may change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from random import Random
from typing import Literal, NamedTuple

from witless.errors import unknown
from witless.minion.attack import Attack
from witless.minion.dice import (
    Die,
    Faces,
    MissingRollError,
    Roll,
    Throws,
    die_for_tests,
    merge_throws,
    roll_dice,
)
from witless.minion.fights.combatant import Combatant, Status
from witless.minion.result import ROLLS, AttackResult, DramaUse, RollName
from witless.minion.roller import play_attack
from witless.rules import Rules

RollKind = Literal["attack", "stay-awake", "strain", "wake", "death", "care", "test", "escape"]
CHECKS: tuple[RollKind, ...] = ("stay-awake", "strain", "wake", "death", "care")
TEST, OPPOSING = "test", "opposing roll"

TITLES: dict[RollKind, str] = {
    "attack": "Attack",
    "stay-awake": "Test to stay awake",
    "strain": "Strain test",
    "wake": "Waking",
    "death": "Death check",
    "care": "Time and care",
    "test": "Test",
    "escape": "Escape",
}


class PriorState(NamedTuple):
    """What a roll and its triggers can change about a fighter, as it was before the roll."""

    damage: int
    rested: int
    status: Status
    effects: tuple[str, ...]
    conditions: tuple[tuple[str, int], ...]
    fired: tuple[tuple[str, int], ...]
    wounded_by: str

    @classmethod
    def of(cls, fighter: Combatant) -> "PriorState":
        return cls(*_changeable(fighter))

    def restore(self, fighter: Combatant) -> None:
        for name, value in self._asdict().items():
            setattr(fighter, name, value)


_changeable = attrgetter(*PriorState._fields)


class Target(NamedTuple):
    """One target of an attack."""

    name: str
    attack: Attack


@dataclass(frozen=True, kw_only=True)
class OpenRoll:
    """The latest roll. `subject` bears its outcome, and so does each of an area attack's `others`.

    `actor` attacks. A test rolls `dice`, and either `needs` successes or must beat the `opposing_dice`
    of its `opponent`. `throws` and `drama` go by the names that `pools` gives.

    A drama point can change a finished roll, so the roll records what it did: how each fighter whom it
    changed was `before`, and the drama points that its triggers gave (`drama_won`).
    """

    kind: RollKind
    subject: str
    actor: str = ""
    opening: str = ""
    attack: Attack | None = None
    others: tuple[Target, ...] = ()
    effects: tuple[str, ...] = ()
    in_play: tuple[str, ...] = ()
    dice: int = 0
    needs: int = 1
    opponent: str = ""
    opposing_dice: int | None = None
    typed: bool = False
    throws: Mapping[str, Throws] = field(default_factory=dict)
    drama: Mapping[str, DramaUse] = field(default_factory=dict)
    before: Mapping[str, PriorState] = field(default_factory=dict)
    drama_won: Mapping[str, int] = field(default_factory=dict)

    @property
    def faces(self) -> dict[str, Faces]:
        """Every face thrown so far, by pool."""
        return {name: tuple(face for die in pool for face in die) for name, pool in self.throws.items()}

    @property
    def targets(self) -> tuple[Target, ...]:
        return (Target(self.subject, self.attack), *self.others) if self.attack else ()

    @property
    def pools(self) -> dict[str, str]:
        """Each pool that the roll can have, with its owner. A medic is not in the fight, and has no name."""
        if not self.attack:
            return {TEST: "" if self.kind == "wake" else self.subject, OPPOSING: self.opponent}
        return {
            pool_name(part, number): target.name if part == "defense" else self.actor
            for number, target in enumerate(self.targets, 1)
            for part in ROLLS
        }

    def owner(self, roll: str) -> str:
        """Return the name of the fighter whose pool this is, and whose drama point can change it."""
        if roll not in self.pools:
            raise unknown("roll", roll, self.faces)
        return self.pools[roll]

    def label(self, roll: str) -> str:
        """Return a pool's name as the table would say it."""
        if not self.attack:
            names = {"escape": "chase"} if roll == OPPOSING else {self.kind: TITLES[self.kind].lower()}
            return names.get(self.kind, roll)
        part, _, number = roll.partition(" ")
        return (
            f"damage to {self.targets[int(number or 1) - 1].name}"
            if self.others and part == "damage"
            else part
        )


def pool_name(part: RollName, target: int) -> str:
    """Name a pool. All targets share the `attack`, and the second has `defense 2` and `damage 2`."""
    return part if part == "attack" or target == 1 else f"{part} {target}"


class RolledPools(NamedTuple):
    """A roll with all its dice: each pool by name, and an attack's result against each target.

    `throws` also holds any dice of an area attack's shared roll that count only against a later target.
    """

    pools: dict[str, Roll]
    attacks: tuple[AttackResult, ...]
    throws: dict[str, Throws]


def roll_pools(roll: OpenRoll, rules: Rules, new_rng: Callable[[], Random] | None = None) -> RolledPools:
    """Fill each pool from the dice on the table, which stay as they lie.

    A pool that has shrunk puts its last dice aside. One that is short is rolled with `new_rng()`, or
    raises `MissingRollError` for just the dice that it lacks.
    """
    pools: dict[str, Roll] = {}
    used: dict[str, Throws] = {}

    def pool(name: str, dice: int, die: Die) -> Roll:
        dice += rules.minion.drama_dice * (roll.drama.get(name) == "add-dice")
        lying = merge_throws(used.get(name, ()), roll.throws.get(name, ()))
        try:
            rolled = roll_dice(name, dice, die, None, lying)
        except MissingRollError:
            if new_rng is None:
                raise
            rolled = roll_dice(name, dice, die, new_rng(), lying)
        used[name] = merge_throws(used.get(name, ()), rolled.throws)
        pools.setdefault(name, rolled)
        return rolled

    def strike(number: int, attack: Attack) -> AttackResult:
        spent = {part: use for part in ROLLS if (use := roll.drama.get(pool_name(part, number)))}
        return play_attack(attack, rules, lambda part, *terms: pool(pool_name(part, number), *terms), spent)

    if not roll.attack:
        for name, dice in (TEST, roll.dice), (OPPOSING, roll.opposing_dice):
            if dice is not None:
                pool(name, dice, die_for_tests(rules.minion))
    attacks = tuple(strike(number, target.attack) for number, target in enumerate(roll.targets, 1))
    return RolledPools(pools, attacks, used)


def missing_dice(roll: OpenRoll | None, rules: Rules) -> MissingRollError | None:
    """Return the real dice that a roll still waits for."""
    try:
        if roll:
            roll_pools(roll, rules)
    except MissingRollError as missing:
        return missing
    return None
