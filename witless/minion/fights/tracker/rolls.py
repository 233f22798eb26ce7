"""The roll on the table: an attack or a check that waits for real dice, or that a drama point may change."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, NamedTuple, cast

from witless.errors import WitlessError, check_range, unknown
from witless.limits import MAX_DICE
from witless.minion import words
from witless.minion.attack import Attack
from witless.minion.circumstances import net_penalties, pull_lever
from witless.minion.dice import Faces, roll_faces, roll_pool
from witless.minion.fights.engine import Combatant, Fight, Status, plan_attack
from witless.minion.fights.roster.model import check_name
from witless.minion.result import AttackResult, AttackStep, DramaUse, RollName
from witless.minion.roller import roll_attack, spend_drama
from witless.minion.wounds import roll_check

RollKind = Literal["attack", "stay-awake", "strain", "wake", "death", "care"]
TEST = "test"
MAX_EFFECTS = 20

TITLES: dict[RollKind, str] = {
    "attack": "Attack",
    "stay-awake": "Test to stay awake",
    "strain": "Strain test",
    "wake": "Waking",
    "death": "Death check",
    "care": "Time and care",
}


@dataclass(frozen=True, kw_only=True)
class AttackOptions:
    """What sets one attack apart from a plain one.

    The action may activate an ally, who attacks in the actor's place (`by`), or a `device` or trap
    with its own `device_dice` and `weapon`. Each of the `effects` costs a penalty and sticks on a
    hit. The penalties left after bonuses go on one `lever`.
    """

    by: str = ""
    device: str = ""
    device_dice: int = 0
    weapon: str = ""
    unaware: bool = False
    trick_parry: bool = False
    attack_dice: int = 0
    defense_dice: int = 0
    damage_dice: int = 0
    penalties: int = 0
    bonuses: int = 0
    effects: tuple[str, ...] = ()
    lever: str = "successes"

    def __post_init__(self) -> None:
        for name in "attack_dice", "defense_dice", "damage_dice":
            check_range(name, getattr(self, name), -MAX_DICE, MAX_DICE)
        check_range("The number of effects", len(self.effects), 0, MAX_EFFECTS)
        object.__setattr__(self, "effects", tuple(check_name("An effect", each) for each in self.effects))
        if self.device:
            object.__setattr__(self, "device", check_name("The device", self.device))
            if self.by:
                raise WitlessError("One action activates an ally or a device, not both.")

    def attack(self, fight: Fight, attacker: Combatant, target: Combatant) -> Attack:
        attack = plan_attack(attacker, target, fight.rules, weapon=self.weapon, trick_parry=self.trick_parry)
        if self.device:
            attack = replace(attack, dice=self.device_dice, attacker_on_last_wound=False)
        attack = replace(
            attack,
            dice=max(0, attack.dice + self.attack_dice),
            defense=None
            if self.unaware or attack.defense is None
            else max(0, attack.defense + self.defense_dice),
            damage_dice_shift=self.damage_dice,
        )
        left = net_penalties(penalties=self.penalties, bonuses=self.bonuses, extra_effects=len(self.effects))
        return pull_lever(attack, self.lever, left)


class Condition(NamedTuple):
    """What a roll can change about its subject, as it was before the roll."""

    damage: int
    rested: int
    status: Status
    effects: tuple[str, ...]

    @classmethod
    def of(cls, fighter: Combatant) -> "Condition":
        return cls(fighter.damage, fighter.rested, fighter.status, fighter.effects)


@dataclass(frozen=True, kw_only=True)
class OpenRoll:
    """The latest roll. `actor` attacks, or is empty for a check; `subject` bears the outcome."""

    kind: RollKind
    subject: str
    before: Condition
    actor: str = ""
    opening: str = ""
    attack: Attack | None = None
    effects: tuple[str, ...] = ()
    dice: int = 0
    typed: bool = False
    faces: Mapping[str, Faces] = field(default_factory=dict)
    drama: Mapping[str, str] = field(default_factory=dict)

    def owner(self, roll: str) -> str:
        """Whose roll this is, and so whose drama point can change it. A medic is not in the fight."""
        if roll not in self.faces:
            raise unknown("roll", roll, self.faces)
        if self.kind == "wake":
            return ""
        return self.subject if roll in ("defense", TEST) else self.actor


class Outcome(NamedTuple):
    """A finished roll, told in a sentence and step by step."""

    text: str
    steps: tuple[AttackStep, ...]


def replay_attack(roll: OpenRoll, fight: Fight) -> AttackResult:
    assert roll.attack
    return roll_attack(roll.attack, fight.rules, faces=roll.faces, drama=roll.drama)  # type: ignore[arg-type]


def with_drama(roll: OpenRoll, name: str, use: DramaUse, fight: Fight, rng: Random) -> dict[str, Faces]:
    """The faces left on the table once a drama point has gone on one roll. Real dice are typed again."""
    if roll.attack and not roll.typed:
        result = spend_drama(replay_attack(roll, fight), cast(RollName, name), use, rng)
        return {str(each): faces for each, faces in result.faces.items()}
    faces = dict(roll.faces)
    lying = faces.pop(name)
    if use == "add-dice" and not roll.typed:
        faces[name] = lying + roll_faces(fight.rules.minion.drama_dice, rng)
    if name == "attack":  # its tens set the size of the damage pool
        faces.pop("damage", None)
    return faces


def settle(roll: OpenRoll, fight: Fight) -> Outcome:
    """Apply the roll to its subject as they were before it. `MissingRollError` asks for more dice."""
    subject = fight.named(roll.subject)
    subject.damage, subject.rested, subject.status, subject.effects = roll.before
    return _settle_attack(roll, fight, subject) if roll.attack else _settle_check(roll, fight, subject)


def standing(fighter: Combatant) -> str:
    """A fighter's wounds in a few words."""
    if fighter.left < 0:
        return f"{-fighter.left} past zero"
    return "on the last wound" if fighter.left == 1 else f"{words.count(fighter.left, 'wound')} left"


def after_harm(fighter: Combatant, was: Status) -> str:
    if fighter.status != was:
        return f"{fighter.name} is out: {standing(fighter)}, with no way to stay awake."
    return f"{fighter.name}: {standing(fighter)}."


def _settle_attack(roll: OpenRoll, fight: Fight, target: Combatant) -> Outcome:
    result = replay_attack(roll, fight)
    if not result.hit:
        return Outcome(f"{roll.opening}: a miss.", result.steps)
    effects = tuple(dict.fromkeys(target.effects + roll.effects))
    check_range(f"The number of effects on {target.name}", len(effects), 0, MAX_EFFECTS)
    target.effects = effects
    fight.wound(target, result.wounds)
    harm = f"a hit for {words.count(result.wounds, 'wound')}" if result.wounds else "a hit, but no wounds"
    tricks = f" ({', '.join(roll.effects)})" if roll.effects else ""
    state = f" {after_harm(target, roll.before.status)}" if result.wounds else ""
    return Outcome(f"{roll.opening}: {harm}{tricks}.{state}", result.steps)


def _settle_check(roll: OpenRoll, fight: Fight, subject: Combatant) -> Outcome:
    rules, faces, title = fight.rules, roll.faces.get(TEST), TITLES[roll.kind]
    dice = roll.dice + rules.minion.drama_dice * (roll.drama.get(TEST) == "add-dice")
    if roll.kind == "care" or roll.kind == "attack":
        rolled = roll_pool(dice, rules, faces=faces)
        fight.heal(subject, subject.health.after_care(rolled))
        healed = words.count(roll.before.damage - subject.damage, "wound")
        text = f"{subject.name} heals {healed} with time and care: {standing(subject)}."
        return Outcome(text, (AttackStep(title, f"{words.successes(rolled.successes)}.", rolled),))
    check = roll_check(roll.kind, dice, subject.left, rules, faces=faces)
    if roll.kind == "stay-awake":
        fight.tested(subject, check.passed)
    elif roll.kind == "wake":
        subject.status = "in" if check.passed else "out"
    elif not check.passed:
        fight.drop(subject, "dead" if roll.kind == "death" else "out")
    text = (
        f"{subject.name} {check.outcome} ({words.successes(check.roll.successes)}, needing {check.needed})."
    )
    return Outcome(text, (AttackStep(title, check.reason, check.roll),))
