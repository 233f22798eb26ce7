"""The shape of Witless Minion's rules. Their values and marks are in the files under ``data/``."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal

from witless.limits import MAX_DICE
from witless.minion.invented.checks import invented_faults
from witless.minion.invented.records import MAX_NAME as MAX_NAME
from witless.minion.invented.records import DiceRule, Modifier, Trigger, name_faults
from witless.rules.schema import Range, Ref, Removable, Table

TOP_RANK = 5
MAX_FAST = 20
MAX_DRAMA = 99

Face = Annotated[int, Range(2, 10)]
Pool = Annotated[int, Range(0, MAX_DICE)]
WeaponId = Annotated[str, Ref("minion.weapons")]

Characteristic = Literal["physique", "agility", "combat", "social", "willpower", "smarts"]
# The rolls that an ability can add dice to. A characteristic stands for every test of it.
AbilityRoll = Literal["attack", "dodge", "parry", "escape", Characteristic]


@dataclass(frozen=True, kw_only=True)
class Weapon:
    """A class of weapons."""

    name: str
    dice: Annotated[int, Range(0, 50)]
    ranged: bool = False
    examples: str = ""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Armor:
    """What a target wears."""

    name: str
    wound_on: Face
    reduction: Annotated[int, Range(0, 20)] = 0
    heavy: bool = False
    examples: str = ""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Rank:
    """A step of the hierarchy, with the bonuses named for this very rank."""

    name: str
    actions: Annotated[int, Range(1, 10)]
    wound_number: Annotated[int, Range(0, 8)] = 0
    hit_difficulty: Annotated[int, Range(0, 8)] = 0
    examples: str = ""


@dataclass(frozen=True, kw_only=True)
class Condition:
    """A circumstance that stays on a fighter until they have had `turns` turns.

    It puts `penalties` on their own attacks and gives `bonuses` to attacks on them, all on one `lever`.
    """

    name: str
    lever: Literal["successes", "attack-number", "defense-number", "damage-dice", "wound-number"] = (
        "successes"
    )
    penalties: Annotated[int, Range(0, 10)] = 0
    bonuses: Annotated[int, Range(0, 10)] = 0
    turns: Annotated[int, Range(1, 20)] = 1


@dataclass(frozen=True, kw_only=True)
class Ability:
    """An ability, or a `power` that a gambit can switch off. It has any mix of the effects below.

    `weapons` limits the effects on an attack: its dice, `damage_dice`, `targets` and `inflicts`.
    """

    name: str
    power: bool = False
    about: str = ""
    weapons: Literal["any", "melee", "ranged"] = "any"

    dice: Annotated[int, Range(0, 10)] = 0
    rolls: tuple[AbilityRoll, ...] = ()
    fast: Annotated[int, Range(0, 5)] = 0
    damage_dice: Annotated[int, Range(0, 10)] = 0
    parries_missiles: bool = False
    force_field: Annotated[int, Range(0, 20)] = 0
    regeneration: Annotated[int, Range(0, 20)] = 0
    targets: Annotated[int, Range(1, 20)] = 1
    inflicts: Annotated[str, Ref("minion.conditions")] | None = None

    def dice_on(self, roll: AbilityRoll) -> int:
        """Return the dice that the ability adds to this roll."""
        return self.dice if roll in self.rolls else 0

    def faults(self) -> Iterator[tuple[str, str]]:
        if self.dice and not self.rolls:
            yield "dice", 'needs rolls to say which rolls get them, such as rolls = ["attack"].'


@dataclass(frozen=True, kw_only=True)
class CastMember:
    """A ready character: a row of a roster, with what they carry and a line on how to play them."""

    name: str
    side: str
    rank: Annotated[int, Range(1, TOP_RANK)] = 1
    combat: Pool
    agility: Pool
    physique: Pool
    social: Pool | None = None
    willpower: Pool | None = None
    smarts: Pool | None = None
    weapon: WeaponId
    other_weapons: tuple[WeaponId, ...] = ()
    armor: Annotated[str, Ref("minion.armor")]
    abilities: tuple[Annotated[str, Ref("minion.abilities")], ...] = ()
    fast: Annotated[int, Range(0, MAX_FAST)] = 0
    drama: Annotated[int, Range(0, MAX_DRAMA)] = 0
    carries: str = ""
    about: str = ""
    portrait: str = ""

    def faults(self) -> Iterator[tuple[str, str]]:
        for key in "name", "side":
            yield from name_faults(getattr(self, key), key)


@dataclass(frozen=True, kw_only=True)
class MinionRules:
    """Everything under ``[minion]`` in a rules file."""

    success_on: Face
    tens_double_on_tests: bool
    fast_bonus: Annotated[int, Range(0, 5)]

    hit_needs_a_success: bool
    heavy_armor_loses_ties: bool
    heavy_armor_agility_penalty: Annotated[int, Range(0, 5)]
    gang_up_penalty: Annotated[int, Range(0, 5)]
    gang_up_from: Literal["same", "same-or-higher"]

    attack_tens_add_damage: bool
    tens_double_on_damage: bool

    wounds: Annotated[int, Range(1, 50)]
    last_wound_penalty: Annotated[int, Range(0, 10)]
    death_check_step: Annotated[int, Range(1, 20)]
    easy_healing: Annotated[int, Range(0, 50)]

    wounds_per_rank: Annotated[int, Range(0, 10)]
    rank_bonuses: Literal["carried", "named-rank", "summed"]
    hit_difficulty: Literal["successes", "die-number"]
    max_gambits: Annotated[int, Range(0, TOP_RANK - 1)]

    drama_dice: Annotated[int, Range(0, 10)]
    drama_healing: Annotated[int, Range(0, 20)]

    weapons: Table[Weapon]
    armor: Table[Armor]
    ranks: Table[Rank]
    conditions: Table[Condition]
    abilities: Table[Ability]
    cast: Table[CastMember]

    dice: Annotated[Table[DiceRule], Removable()] = field(default_factory=Table)
    modifiers: Annotated[Table[Modifier], Removable()] = field(default_factory=Table)
    triggers: Annotated[Table[Trigger], Removable()] = field(default_factory=Table)

    def faults(self) -> Iterator[tuple[str, str]]:
        """Check the invented rules, and that no rank has been added."""
        yield from invented_faults(self)
        numbers = [str(rank) for rank in range(1, TOP_RANK + 1)]
        for rank in self.ranks:
            if rank not in numbers:
                yield f"ranks.{rank}", f"the ranks are numbered 1 to {TOP_RANK}"
