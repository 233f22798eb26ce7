"""A lesson in Witless Minion: attacks whose dice are fixed, and the questions to ask about them."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from witless.errors import WitlessError
from witless.lessons.model import Lesson, Step, at
from witless.minion import Attack, AttackResult, roll_attack
from witless.minion.attack import Defense, legal_defenses
from witless.minion.dice import SIDES
from witless.minion.gear import armor_id, weapon_id
from witless.minion.result import ROLLS
from witless.minion.schema import TOP_RANK, Pool
from witless.rules import Rules
from witless.rules.schema import Range

Faces = tuple[Annotated[int, Range(1, SIDES)], ...]
Ask = Literal["attack-roll", "defense", "defense-roll", "hit", "damage-dice", "damage-roll", "wounds"]
# In the order in which an attack comes to them.
ASKS: tuple[Ask, ...] = get_args(Ask)


@dataclass(frozen=True, kw_only=True)
class ScriptedAttack:
    """`combat` and `agility` are the target's pools, of which the larger legal one is rolled."""

    attacker: str
    target: str
    dice: Pool
    weapon: str
    armor: str
    combat: Pool = 0
    agility: Pool = 0
    unaware: bool = False
    target_rank: Annotated[int, Range(1, TOP_RANK)] = 1
    earlier_defenses: Pool = 0
    attack_roll: Faces = ()
    defense_roll: Faces = ()
    damage_roll: Faces = ()

    def defenses(self, rules: Rules) -> tuple[Defense, ...]:
        return legal_defenses(
            combat=self.combat, agility=self.agility, weapon=self.weapon, armor=self.armor, rules=rules
        )

    def result(self, rules: Rules) -> AttackResult:
        kind = self.defenses(rules)[0].kind
        attack = Attack(
            dice=self.dice,
            defense=None if self.unaware else self.agility if kind == "dodge" else self.combat,
            defense_kind=kind,
            weapon=weapon_id(self.weapon, rules),
            armor=armor_id(self.armor, rules),
            target_rank=self.target_rank,
            earlier_defenses=self.earlier_defenses,
        )
        rolls = zip(ROLLS, (self.attack_roll, self.defense_roll, self.damage_roll), strict=True)
        result = roll_attack(attack, rules, faces={name: faces for name, faces in rolls if faces})
        if self.damage_roll and not result.hit:
            raise WitlessError(f"It has a damage_roll, but it misses. {result.steps[-1].reason}")
        return result


@dataclass(frozen=True, kw_only=True)
class AttackStep(Step):
    """Without an `attack` of its own, it goes on with the last one."""

    attack: ScriptedAttack | None = None
    ask: Ask | None = None


@dataclass(frozen=True, kw_only=True)
class AttackLesson(Lesson):
    game = "minion"

    step: tuple[AttackStep, ...]

    def rehearse(self) -> list[tuple[ScriptedAttack, AttackResult]]:
        """Return the attack under way at each step, with its result. Refuse a step that does not fit it."""
        attacks: list[tuple[ScriptedAttack, AttackResult]] = []
        for number, step in enumerate(self.step, 1):
            with at("step", number, "attack"):
                if not (step.attack or attacks):
                    raise WitlessError("The first step needs an attack, or else the lesson needs a [duel].")
                attacks.append((step.attack, step.attack.result(self.rules)) if step.attack else attacks[-1])
            result = attacks[-1][1]
            with at("step", number, "ask"):
                if step.ask in ("defense", "defense-roll") and not result.defense_roll:
                    raise WitlessError("The target is unaware, so there is no defense to ask about.")
                if step.ask in ("damage-dice", "damage-roll", "wounds") and not result.hit:
                    raise WitlessError("The attack misses, so there is no damage to ask about.")
        return attacks

    def entries(self) -> set[str]:
        attacks = [result.attack for _, result in self.rehearse()]
        return {
            entry
            for each in attacks
            for entry in (f"weapons.{each.weapon}", f"armor.{each.armor}", f"ranks.{each.target_rank}")
        }
