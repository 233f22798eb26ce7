"""The roll on the table: an attack or a test that waits for real dice, or that a drama point may change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple

from witless.errors import unknown
from witless.minion.attack import Attack
from witless.minion.dice import Die, Faces, MissingRollError, Roll, die_for_tests, roll_dice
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


class Before(NamedTuple):
    """What a roll can change about a fighter, as it was before the roll."""

    damage: int
    rested: int
    status: Status
    effects: tuple[str, ...]
    conditions: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, fighter: Combatant) -> "Before":
        return cls(fighter.damage, fighter.rested, fighter.status, fighter.effects, fighter.conditions)

    def put_back(self, fighter: Combatant) -> None:
        fighter.damage, fighter.rested, fighter.status, fighter.effects, fighter.conditions = self


class Target(NamedTuple):
    """One target of an attack."""

    name: str
    before: Before
    attack: Attack


@dataclass(frozen=True, kw_only=True)
class OpenRoll:
    """The latest roll. `subject` bears its outcome, and so does each of an area attack's `others`.

    `actor` attacks. A test rolls `dice`, and either `needs` successes or must beat the `opposing_dice`
    of its `opponent`. `faces` and `drama` go by the names that `pools` gives.
    """

    kind: RollKind
    subject: str
    before: Before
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
    faces: Mapping[str, Faces] = field(default_factory=dict)
    drama: Mapping[str, DramaUse] = field(default_factory=dict)

    @property
    def targets(self) -> tuple[Target, ...]:
        return (Target(self.subject, self.before, self.attack), *self.others) if self.attack else ()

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
        """Whose pool this is, and so whose drama point can change it."""
        if roll not in self.pools:
            raise unknown("roll", roll, self.faces)
        return self.pools[roll]

    def label(self, roll: str) -> str:
        """A pool's name as the table would say it."""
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
    """All targets share the `attack`. The second has `defense 2` and `damage 2`, and so on."""
    return part if part == "attack" or target == 1 else f"{part} {target}"


class Thrown(NamedTuple):
    """A roll with all its dice: each pool by name, and for an attack what came of it for each target."""

    pools: dict[str, Roll]
    attacks: tuple[AttackResult, ...]


def throw_all(roll: OpenRoll, rules: Rules, new_rng: Callable[[], Random] | None = None) -> Thrown:
    """Fill each pool from the dice on the table, which stay as they lie.

    A pool that has shrunk puts its last dice aside. One that is short is rolled with `new_rng()`, or
    raises `MissingRollError` for just the dice that it lacks.
    """
    pools: dict[str, Roll] = {}

    def pool(name: str, dice: int, die: Die) -> Roll:
        dice += rules.minion.drama_dice * (roll.drama.get(name) == "add-dice")
        faces = (pools[name].faces if name in pools else roll.faces.get(name, ()))[:dice]
        rng = new_rng() if new_rng and len(faces) < dice else None
        thrown = roll_dice(name, dice, Die(die.success_on, die.ten_scores), rng, tuple(zip(faces)))
        pools.setdefault(name, thrown)
        return thrown

    def strike(number: int, attack: Attack) -> AttackResult:
        spent = {part: use for part in ROLLS if (use := roll.drama.get(pool_name(part, number)))}
        return play_attack(attack, rules, lambda part, *terms: pool(pool_name(part, number), *terms), spent)

    if not roll.attack:
        for name, dice in (TEST, roll.dice), (OPPOSING, roll.opposing_dice):
            if dice is not None:
                pool(name, dice, die_for_tests(rules.minion))
    attacks = tuple(strike(number, target.attack) for number, target in enumerate(roll.targets, 1))
    return Thrown(pools, attacks)


def missing_dice(roll: OpenRoll | None, rules: Rules) -> MissingRollError | None:
    """The real dice that a roll still waits for."""
    try:
        if roll:
            throw_all(roll, rules)
    except MissingRollError as missing:
        return missing
    return None
