"""An attack, and what the rules make each side roll. The roller and the odds both start from here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from witless.errors import WitlessError, check_range, unknown
from witless.files import slug
from witless.limits import MAX_DICE
from witless.minion.abilities import ability_id, condition_id, parries_missiles
from witless.minion.dice import MAX_EXPLODED_DAMAGE, SIDES, Die, clamp_face
from witless.minion.gear import armor_id, find_armor, find_weapon, weapon_id
from witless.minion.invented.faces import NO_FACE_RULES, FaceRules, combine, dice_rule_name, dice_rules_in
from witless.minion.invented.facts import Party, Situation
from witless.minion.invented.modifiers import modifiers_in, total
from witless.minion.invented.records import ROLL_KINDS, Change, Modifier
from witless.minion.ranks import (
    MAX_GAMBITS_PLAYED,
    effective_rank,
    gangs_up,
    on_last_wound,
    rank_benefits,
    rank_bonuses,
)
from witless.minion.schema import TOP_RANK, MinionRules
from witless.rules import Rules

DefenseKind = Literal["dodge", "parry"]
DEFENSE_KINDS: tuple[DefenseKind, ...] = ("dodge", "parry")

_POOL, _SHIFT = (0, MAX_DICE), (-MAX_DICE, MAX_DICE)
_RANGES = {
    "dice": _POOL,
    "defense": _POOL,
    "attacker_wounds_left": (-1_000_000, 1_000),
    "target_wounds_left": (-1_000_000, 1_000),
    "target_rank": (1, TOP_RANK),
    "target_gambits": (0, MAX_GAMBITS_PLAYED),
    "attacker_rank": (1, TOP_RANK),
    # Every fighter of the largest roster may attack one target with every action.
    "earlier_defenses": (0, 10_000),
    "round": (1, 1_000_000),
    "force_field": _POOL,
    "attack_dice_shift": _SHIFT,
    "defense_dice_shift": _SHIFT,
    "successes_shift": _SHIFT,
    "attack_number_shift": _SHIFT,
    "defense_number_shift": _SHIFT,
    "damage_dice_shift": _SHIFT,
    "wound_number_shift": _SHIFT,
}
_NO_CHANGES = dict.fromkeys(get_args(Change), 0)
_NO_FACES: tuple[FaceRules, ...] = ()
NAME_LISTS = ("abilities", "target_abilities", "conditions", "target_conditions", "circumstances")


@dataclass(frozen=True, kw_only=True)
class Attack:
    """One attack. ``defense=None`` is an unaware target.

    Without a `defense_kind`, the target dodges a ranged weapon and parries any other, unless one of their
    abilities parries missiles. Naming ``"parry"`` against a ranged weapon stands for a trick that allows it.
    A `force_field` stops that many wounds of each hit, on top of armor. Each shift is added to what it names.

    Named abilities and conditions add their own dice and shifts. With `for_damage`, an ability that could
    help either roll helps the damage. Invented rules may read the `round`, the wounds left (None if unhurt)
    and the ids of the `circumstances` that the GM has ticked.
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
    attack_dice_shift: int = 0
    defense_dice_shift: int = 0
    abilities: tuple[str, ...] = ()
    target_abilities: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    target_conditions: tuple[str, ...] = ()
    for_damage: bool = False
    round: int = 1
    attacker_wounds_left: int | None = None
    target_wounds_left: int | None = None
    circumstances: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        values = vars(self)
        for field, default, low, high in _CHECKS:
            if values[field] is not default:
                check_range(field, values[field], low, high)
        for field in NAME_LISTS:
            if (names := values[field]) != ():
                if not isinstance(names, list | tuple) or not all(isinstance(each, str) for each in names):
                    raise WitlessError(f"{field} must be a list of names.")
                values[field] = tuple(names)
        if self.defense_kind is not None and self.defense_kind not in DEFENSE_KINDS:
            raise unknown("kind of defense", self.defense_kind, DEFENSE_KINDS)
        for field in "attacker_on_last_wound", "target_on_last_wound", "for_damage":
            if values[field] not in (True, False):
                raise WitlessError(f"{field} must be true or false.")
        for field in "weapon", "armor":
            if not isinstance(values[field], str):
                raise WitlessError(f"{field} must be a name from the {field} table.")

    @property
    def last_wounds(self) -> tuple[bool, bool]:
        """Whether the attacker and the target are on the last wound, by the flag or by their wounds left."""
        mine, theirs = self.attacker_wounds_left, self.target_wounds_left
        return (
            self.attacker_on_last_wound or (mine is not None and on_last_wound(mine)),
            self.target_on_last_wound or (theirs is not None and on_last_wound(theirs)),
        )


# Each number's range, and a value that needs no check: its default, or None for an unaware target's defense.
_UNCHECKED = {"dice": 0, "defense": None} | vars(Attack)
_CHECKS = [(field, _UNCHECKED[field], *bounds) for field, bounds in _RANGES.items()]

# The book's running example.
RIFLE_SHOT = Attack(dice=6, defense=5, weapon="heavy-ranged", armor="half-light")


class Terms(NamedTuple):
    """What each side rolls and needs, once ranks, wounds, circumstances and modifiers are applied."""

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
    attack_faces: FaceRules = NO_FACE_RULES
    defense_faces: FaceRules = NO_FACE_RULES
    damage_faces: FaceRules = NO_FACE_RULES

    @property
    def attack_die(self) -> Die:
        return Die(self.attack_on, self.ten_on_tests, self.attack_faces)

    @property
    def defense_die(self) -> Die:
        return Die(self.defense_on, self.ten_on_tests, self.defense_faces)

    @property
    def damage_die(self) -> Die:
        return Die(self.wound_on, self.ten_on_damage, self.damage_faces)

    def successes_needed(self, defense: int | None) -> int:
        """Return the fewest attack successes that hit, given the defender's (None if unaware)."""
        extra = self.extra_successes
        unaware = 1 + extra if extra > 0 else 1
        if defense is None:
            return unaware
        opposed, least = defense + extra + (not self.ties_hit), unaware if self.needs_a_success else 0
        return opposed if opposed > least else least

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
        trick = attack.target_abilities and parries_missiles(
            _abilities(attack.target_abilities, rules), rules
        )
        return find_weapon(attack.weapon, rules).ranged and not trick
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


def _ids(
    kind: str, names: Iterable[str], find: Callable[[str], str | None], known: Iterable[str]
) -> tuple[str, ...]:
    ids = {name if name in known else find(name): name for name in names}
    if None in ids:
        raise unknown(kind, ids[None], known)
    return tuple(filter(None, ids))


def _abilities(names: Iterable[str], rules: Rules) -> tuple[str, ...]:
    return _ids("ability", names, lambda name: ability_id(name, rules), rules.minion.abilities)


def circumstance_names(rules: Rules) -> dict[str, str]:
    """Return the name of each circumstance that the GM can tick, by id. Rules with one id share a tick."""
    game = rules.minion
    names = {key: dice_rule_name(rule) for key, rule in game.dice.items() if rule.ticked}
    names |= {key: rule.name for key, rule in game.triggers.items() if rule.ticked}
    return names | {key: rule.name for key, rule in game.modifiers.items() if rule.ticked}


def _circumstances(names: Iterable[str], rules: Rules) -> tuple[str, ...]:
    known = circumstance_names(rules)
    spellings = {slug(name): key for key, name in known.items()} | {key: key for key in known}
    return _ids("circumstance", names, lambda name: spellings.get(slug(name)), known)


def attack_situation(attack: Attack, rules: Rules) -> Situation:
    """Gather the facts of an attack that a rule's conditions can read."""

    def party(
        rank: int, left: int | None, last: bool, abilities: Iterable[str], states: Iterable[str]
    ) -> Party:
        left = rank_benefits(rank, 0, rules).wounds if left is None else left
        conditions = _ids(
            "condition", states, lambda name: condition_id(name, rules), rules.minion.conditions
        )
        return Party(rank, min(left, 1) if last else left, _abilities(abilities, rules), conditions)

    rank = effective_rank(attack.target_rank, attack.target_gambits, rules)
    mine, theirs = attack.last_wounds
    return Situation(
        attacker=party(
            attack.attacker_rank, attack.attacker_wounds_left, mine, attack.abilities, attack.conditions
        ),
        target=party(
            rank, attack.target_wounds_left, theirs, attack.target_abilities, attack.target_conditions
        ),
        weapon=weapon_id(attack.weapon, rules),
        ranged=find_weapon(attack.weapon, rules).ranged,
        armor=armor_id(attack.armor, rules),
        heavy=find_armor(attack.armor, rules).heavy,
        defense="" if attack.defense is None else "dodge" if is_dodged(attack, rules) else "parry",
        for_damage=attack.for_damage,
        round=attack.round,
        circumstances=_circumstances(attack.circumstances, rules) if attack.circumstances else (),
    )


def attack_modifiers(attack: Attack, rules: Rules) -> list[Modifier]:
    """Return the modifiers that apply to an attack: those of abilities and conditions, then invented ones."""
    return modifiers_in("attack", attack_situation(attack, rules), rules.minion)


@lru_cache(maxsize=4096)
def _changes(situation: Situation, game: MinionRules) -> tuple[dict[Change, int], tuple[FaceRules, ...]]:
    """Return what modifiers add to each number, and the special faces of each roll, if any."""
    modifiers = modifiers_in("attack", situation, game)
    rolls = ROLL_KINDS[:3] if game.dice else ()
    faces = tuple(combine(dice_rules_in(roll, situation, game)) for roll in rolls)
    return {change: total(modifiers, change) for change in _NO_CHANGES}, faces


def attack_terms(attack: Attack, rules: Rules) -> Terms:
    """Work out what each side rolls and needs.

    >>> shot = Attack(dice=6, defense=5, weapon="light-ranged", armor="jacket", abilities=("marksman",))
    >>> attack_terms(shot, rules).attack_dice
    7
    """
    game = rules.minion
    weapon, armor = find_weapon(attack.weapon, rules), find_armor(attack.armor, rules)
    rank = effective_rank(attack.target_rank, attack.target_gambits, rules)
    harder_to_wound, harder_to_hit = rank_bonuses(rank, rules)
    more_successes = harder_to_hit if game.hit_difficulty == "successes" else 0
    higher_face = harder_to_hit - more_successes

    by, faces = _NO_CHANGES, _NO_FACES
    named = attack.abilities or attack.target_abilities or attack.conditions or attack.target_conditions
    if named or attack.circumstances or game.modifiers or game.dice:
        by, faces = _changes(attack_situation(attack, rules), game)

    attacker_hurt, target_hurt = attack.last_wounds
    attack_dice = attack.dice + attack.attack_dice_shift + by["attack_dice"]
    attack_dice = max(0, attack_dice - game.last_wound_penalty * attacker_hurt)
    defense_dice = attack.defense
    if defense_dice is not None:
        lost = game.last_wound_penalty * target_hurt + gang_up_dice(attack, rules)
        if armor.heavy:
            lost += heavy_armor_dice(attack, rules)
        defense_dice = max(0, defense_dice + attack.defense_dice_shift + by["defense_dice"] - lost)
    damage_dice = weapon.dice + attack.damage_dice_shift + by["damage_dice"]
    if attack_dice > MAX_DICE or damage_dice > MAX_DICE or (defense_dice or 0) > MAX_DICE:
        dice, name = max((attack_dice, "attack"), (defense_dice or 0, "defense"), (damage_dice, "damage"))
        raise WitlessError(f"That is {dice} {name} dice; the limit is {MAX_DICE} a pool.")

    terms = Terms(
        attack_dice,
        clamp_face(game.success_on + attack.attack_number_shift + higher_face + by["attack_number"]),
        defense_dice,
        clamp_face(game.success_on + attack.defense_number_shift + by["defense_number"]),
        2 if game.tens_double_on_tests else 1,
        attack.successes_shift + more_successes + by["successes"],
        armor.heavy and game.heavy_armor_loses_ties,
        game.hit_needs_a_success,
        damage_dice,
        game.attack_tens_add_damage,
        clamp_face(armor.wound_on + harder_to_wound + attack.wound_number_shift + by["wound_number"]),
        2 if game.tens_double_on_damage else 1,
        max(0, armor.reduction + by["reduction"]) + max(0, attack.force_field + by["force_field"]),
        *faces,
    )
    if faces:
        terms.attack_die.check_pool("attack", attack_dice)
        terms.defense_die.check_pool("defense", defense_dice or 0)
        most_tens = attack_dice * (terms.attack_die.most_dice if SIDES in terms.attack_faces.explode else 1)
        terms.damage_die.check_pool("damage", terms.damage_pool(most_tens), MAX_EXPLODED_DAMAGE)
    return terms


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
