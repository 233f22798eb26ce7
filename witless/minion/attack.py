"""An attack, and what the rules make each side roll. The roller and the odds both start from here."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from witless.errors import WitlessError, check_range, unknown
from witless.limits import MAX_DICE
from witless.minion.dice import clamp_face, ten_on_tests
from witless.minion.gear import find_armor, find_weapon
from witless.minion.ranks import MAX_GAMBITS_PLAYED, effective_rank, gangs_up, rank_bonuses
from witless.minion.schema import TOP_RANK
from witless.rules import Rules

DefenseKind = Literal["dodge", "parry"]
DEFENSE_KINDS: tuple[DefenseKind, ...] = ("dodge", "parry")

_POOL, _SHIFT = (0, MAX_DICE), (-MAX_DICE, MAX_DICE)
_RANGES = {
    "dice": _POOL,
    "target_rank": (1, TOP_RANK),
    "target_gambits": (0, MAX_GAMBITS_PLAYED),
    "attacker_rank": (1, TOP_RANK),
    # Every fighter of the largest roster may attack one target with every action.
    "earlier_defenses": (0, 10_000),
    "force_field": _POOL,
    "successes_shift": _SHIFT,
    "attack_number_shift": _SHIFT,
    "defense_number_shift": _SHIFT,
    "damage_dice_shift": _SHIFT,
    "wound_number_shift": _SHIFT,
}


@dataclass(frozen=True, kw_only=True)
class Attack:
    """One attack. Pools include ability dice, and ``defense=None`` is an unaware target.

    Without a `defense_kind`, the target dodges a ranged weapon and parries any other. Naming
    ``"parry"`` against a ranged weapon stands for a trick that allows it. A `force_field` stops
    that many wounds of each hit, on top of armor.

    Each shift is added to what it names. An ability that adds a damage die is
    ``damage_dice_shift=1``.
    """

    dice: int
    defense: int | None
    weapon: str
    armor: str
    defense_kind: DefenseKind | None = None
    target_rank: int = 1
    target_gambits: int = 0
    attacker_rank: int = 1
    earlier_defenses: int = 0
    attacker_on_last_wound: bool = False
    target_on_last_wound: bool = False
    force_field: int = 0
    successes_shift: int = 0
    attack_number_shift: int = 0
    defense_number_shift: int = 0
    damage_dice_shift: int = 0
    wound_number_shift: int = 0

    def __post_init__(self) -> None:
        for field, (low, high) in _RANGES.items():
            value = getattr(self, field)
            if type(value) is not int or not low <= value <= high:
                check_range(field, value, low, high)
        if self.defense is not None:
            check_range("defense", self.defense, *_POOL)
        if self.defense_kind is not None and self.defense_kind not in DEFENSE_KINDS:
            raise unknown("kind of defense", self.defense_kind, DEFENSE_KINDS)
        for field in "attacker_on_last_wound", "target_on_last_wound":
            if getattr(self, field) not in (True, False):
                raise WitlessError(f"{field} must be true or false.")
        for field in "weapon", "armor":
            if not isinstance(getattr(self, field), str):
                raise WitlessError(f"{field} must be a name from the {field} table.")


# The book's running example.
RIFLE_SHOT = Attack(dice=6, defense=5, weapon="heavy-ranged", armor="half-light")


class Terms(NamedTuple):
    """What each side rolls and needs, once ranks, wounds and circumstances are applied."""

    attack_dice: int
    attack_on: int
    defense_dice: int | None
    defense_on: int
    ten_on_tests: int
    extra_successes: int
    ties_hit: bool
    needs_a_success: bool
    damage_dice: int
    tens_add_damage: bool
    wound_on: int
    ten_on_damage: int
    reduction: int

    def successes_needed(self, defense: int | None) -> int:
        """Return the fewest attack successes that hit, given the defender's (None if unaware)."""
        unaware = max(1, 1 + self.extra_successes)
        if defense is None:
            return unaware
        opposed = defense + self.extra_successes + (not self.ties_hit)
        return max(opposed, unaware if self.needs_a_success else 0)

    def damage_pool(self, attack_tens: int) -> int:
        """Return the damage dice of a hit whose attack roll had this many tens."""
        return max(0, self.damage_dice + attack_tens * self.tens_add_damage)

    def wounds(self, damage_successes: int) -> int:
        """Return the wounds left after armor and force fields take their share."""
        return max(0, damage_successes - self.reduction)


def dodge_penalty(armor: str, rules: Rules) -> int:
    """Return the dice that wearing this armor takes off a Dodge."""
    return rules.minion.heavy_armor_agility_penalty * find_armor(armor, rules).heavy


def is_dodged(attack: Attack, rules: Rules) -> bool:
    """Return whether the target's defense is a Dodge, and not a Parry."""
    if attack.defense_kind is None:
        return find_weapon(attack.weapon, rules).ranged
    return attack.defense_kind == "dodge"


def heavy_armor_dice(attack: Attack, rules: Rules) -> int:
    """Return the dice that heavy armor takes off this defense."""
    return dodge_penalty(attack.armor, rules) if is_dodged(attack, rules) else 0


def gang_up_dice(attack: Attack, rules: Rules) -> int:
    """Return the dice that earlier defenses take off this defense."""
    if not attack.earlier_defenses:
        return 0
    rank = effective_rank(attack.target_rank, attack.target_gambits, rules)
    counts = gangs_up(attack.attacker_rank, rank, rules)
    return attack.earlier_defenses * rules.minion.gang_up_penalty * counts


def attack_terms(attack: Attack, rules: Rules) -> Terms:
    """Work out what each side rolls and needs."""
    game = rules.minion
    weapon, armor = find_weapon(attack.weapon, rules), find_armor(attack.armor, rules)
    rank = effective_rank(attack.target_rank, attack.target_gambits, rules)
    harder_to_wound, harder_to_hit = rank_bonuses(rank, rules)
    more_successes = harder_to_hit if game.hit_difficulty == "successes" else 0
    higher_face = harder_to_hit - more_successes

    attack_dice = attack.dice - game.last_wound_penalty * attack.attacker_on_last_wound
    defense_dice = attack.defense
    if defense_dice is not None:
        lost = game.last_wound_penalty * attack.target_on_last_wound + gang_up_dice(attack, rules)
        defense_dice = max(0, defense_dice - lost - heavy_armor_dice(attack, rules))
    damage_dice = weapon.dice + attack.damage_dice_shift
    if damage_dice > MAX_DICE:
        raise WitlessError(f"That is {damage_dice} damage dice; the limit is {MAX_DICE} a pool.")

    return Terms(
        attack_dice=max(0, attack_dice),
        attack_on=clamp_face(game.success_on + attack.attack_number_shift + higher_face),
        defense_dice=defense_dice,
        defense_on=clamp_face(game.success_on + attack.defense_number_shift),
        ten_on_tests=ten_on_tests(rules),
        extra_successes=attack.successes_shift + more_successes,
        ties_hit=armor.heavy and game.heavy_armor_loses_ties,
        needs_a_success=game.hit_needs_a_success,
        damage_dice=damage_dice,
        tens_add_damage=game.attack_tens_add_damage,
        wound_on=clamp_face(armor.wound_on + harder_to_wound + attack.wound_number_shift),
        ten_on_damage=2 if game.tens_double_on_damage else 1,
        reduction=armor.reduction + attack.force_field,
    )


class Defense(NamedTuple):
    """A way to defend, and its pool in this armor, before wounds and ganging up."""

    kind: DefenseKind
    dice: int


def legal_defenses(
    *, combat: int, agility: int, weapon: str, armor: str, rules: Rules, trick: bool = False
) -> tuple[Defense, ...]:
    """Return the defenses open to a target in `armor` against the attacker's `weapon`, largest first.

    >>> legal_defenses(combat=7, agility=4, weapon="light-ranged", armor="jacket", rules=rules)
    (Defense(kind='dodge', dice=4),)
    """
    dodge = Defense("dodge", max(0, agility - dodge_penalty(armor, rules)))
    parry = Defense("parry", combat)
    if find_weapon(weapon, rules).ranged and not trick:
        return (dodge,)
    return (parry, dodge) if parry.dice > dodge.dice else (dodge, parry)
