"""The formulas for reach, totals, ties and damage, shared by the engine, bots, hints and printed cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from witless.arena.cards import IS_ACE, IS_FACE, IS_RED, Values
from witless.arena.engine.board import BLOCKED, COVERED, Board
from witless.arena.engine.figures import Figure, Kit
from witless.arena.schema import Ability, ArenaRules, Weapon

# The numbers that make up a total, each with its name.
Parts = tuple[tuple[str, int], ...]

# Stands for an ability that was not declared, or was declared and stays hidden.
NO_ABILITY = Ability(name="", when="attack")


# Makes a named tuple from all of its fields, in half the time that calling its class takes.
_make = tuple.__new__


def total(parts: Parts) -> int:
    return sum(number for _, number in parts)


# Reach


def reaches(reach: int, distance: int, sight: str) -> bool:
    """Tell whether a target at this distance, with this line of sight, is within reach.

    >>> reaches(3, 2, COVERED), reaches(3, 2, BLOCKED)
    (True, False)
    """
    return distance <= reach and sight != BLOCKED


def ability_reaches(ability: Ability, distance: int, sight: str) -> bool:
    """Tell whether an ability reaches its target. One without a reach goes wherever the attack does."""
    return not ability.reach or reaches(ability.reach, distance, sight)


def foes_in_area(board: Board, target: Figure, foes: Iterable[Figure], area: int) -> list[Figure]:
    """List the target, and every other foe within `area` of it with no wall in between."""
    return [target] + [
        foe
        for foe in foes
        if foe is not target
        and foe.wounds > 0
        and reaches(area, board.distance(target.square, foe.square), board.sight(target.square, foe.square))
    ]


# Bonuses


def attack_bonus(kit: Kit, weapon: Weapon) -> Parts:
    return ("Skill", kit.skill), ("weapon", weapon.accuracy)


def range_penalty(weapon: Weapon, distance: int) -> Parts:
    return (
        ("long range", -weapon.long_penalty if distance > weapon.short_range else 0),
        ("too close", -weapon.close_penalty if distance == 1 else 0),
    )


def defense_bonus(rules: ArenaRules, kit: Kit, weapon: Weapon, distance: int, sight: str) -> Parts:
    return (
        ("Will", kit.will) if weapon.kind == "spell" else ("Agility", kit.agility),
        ("cover", rules.cover_bonus if sight == COVERED else 0),
        (kit.constant.name, kit.constant.shield if distance > 1 else 0),
    )


def damage_bonus(kit: Kit, weapon: Weapon) -> Parts:
    stat = ("Will", kit.will) if weapon.kind == "spell" else ("Physique", kit.physique)
    return stat, ("weapon", weapon.damage)


@dataclass(frozen=True, slots=True)
class Shot:
    """The bonuses of one weapon from one square to another, before statuses and abilities."""

    weapon: Weapon
    attack: int
    defense: int
    damage: int
    attack_parts: Parts
    defense_parts: Parts
    damage_parts: Parts


def shot(rules: ArenaRules, kit: Kit, weapon: Weapon, foe: Kit, distance: int, sight: str) -> Shot | None:
    """Add up a weapon's bonuses against a foe, or return None if the foe is out of its reach."""
    if not reaches(weapon.reach, distance, sight):
        return None
    attack = attack_bonus(kit, weapon) + range_penalty(weapon, distance)
    defense = defense_bonus(rules, foe, weapon, distance, sight)
    damage = damage_bonus(kit, weapon)
    return Shot(weapon, total(attack), total(defense), total(damage), attack, defense, damage)


class Aim(NamedTuple):
    """A shot with both fighters' statuses counted: all that is known of an attack before the cards."""

    weapon: Weapon
    attack: int
    defense: int
    damage: int
    armor: int

    def edge(self, boost: Ability = NO_ABILITY, counter: Ability = NO_ABILITY) -> int:
        """Return the attacker's bonuses less the defender's, counting an ability on each side."""
        return self.attack + boost.accuracy - self.defense - counter.guard


def aim(shot: Shot, attacker: Figure, defender: Figure) -> Aim:
    attack, defense = shot.attack + attacker.attack, shot.defense + defender.defense
    return _make(Aim, (shot.weapon, attack, defense, shot.damage + attacker.damage_bonus(), defender.armor))


# Who wins


def hits(margin: int, attack: int) -> bool:
    """Red trumps in a tie, which comes down to the colour of the attacker's card."""
    return margin > 0 or (margin == 0 and IS_RED[attack])


def wins_contest(total: int, card: int, other_total: int, other_card: int) -> bool:
    """Tell whether the first pull wins. Black beats red in a tie, and a tie in one colour wins nothing."""
    if total != other_total:
        return total > other_total
    return IS_RED[other_card] and not IS_RED[card]


def passes(total: int, number: int) -> bool:
    """Tell whether a check or a reflex test succeeds.

    >>> passes(11, 11), passes(10, 11)
    (True, False)
    """
    return total >= number


class Reveal(NamedTuple):
    """How a clash came out. `boost` and `counter` are the attack and defense abilities that were shown."""

    hit: bool
    margin: int
    boost: Ability
    counter: Ability


def reveal(values: Values, aim: Aim, card: int, answer: int, boost: Ability, counter: Ability) -> Reveal:
    """Turn both cards over. Neither player shows a declared ability unless the attack is about to hit."""
    margin = values.margin(card, answer, aim.edge(boost))
    if not hits(margin, card):
        return _make(Reveal, (False, margin - boost.accuracy, NO_ABILITY, NO_ABILITY))
    if not counter.guard:
        return _make(Reveal, (True, margin, boost, counter))
    margin -= counter.guard
    return _make(Reveal, (hits(margin, card), margin, boost, counter))


# Damage


class DamagePull(NamedTuple):
    """What the card pulled for damage is worth, and the status that it inflicts."""

    value: int
    critical: bool
    status: str | None


def damage_pull(rules: ArenaRules, values: Values, weapon: Weapon, card: int) -> DamagePull:
    if IS_ACE[card] and (rules.ace_critical or weapon.keen):
        return DamagePull(rules.critical_value, True, rules.critical_status)
    return _make(DamagePull, (values.alone[card], False, weapon.inflicts if IS_FACE[card] else None))


class Damage(NamedTuple):
    """The parts of one hit's damage. Those that reduce it are negative."""

    card: int = 0
    bonus: int = 0
    margin: int = 0
    ability: int = 0
    armor: int = 0
    pierced: int = 0
    block: int = 0
    reflex: int = 0

    @property
    def wounds(self) -> int:
        """The Wounds lost: the sum of the parts, and never less than 0."""
        wounds = sum(self)
        return wounds if wounds > 0 else 0


def hit_damage(
    rules: ArenaRules, aim: Aim, card: int, margin: int, boost: Ability, counter: Ability
) -> Damage:
    """The damage of an attack that hit by `margin`, where `card` is the value of the damage pull."""
    pierce = aim.weapon.pierce + boost.pierce
    pierced = pierce if pierce < aim.armor else aim.armor
    counted = margin if rules.margin_adds_damage else 0
    return _make(Damage, (card, aim.damage, counted, boost.damage, -aim.armor, pierced, -counter.block, 0))


def ability_damage(ability: Ability, armor: int, dodged: bool) -> Damage:
    """Return the damage of an ability that needs no clash. A reflex test halves it, before armor.

    >>> ability_damage(Ability(name="Fireball", when="action", damage=18), armor=4, dodged=True).wounds
    5
    """
    dealt = ability.damage // 2 if dodged else ability.damage
    return Damage(
        ability=ability.damage,
        reflex=dealt - ability.damage,
        armor=-armor,
        pierced=min(armor, ability.pierce),
    )


def drained(ability: Ability, wounds: int) -> int:
    """Return the Wounds that an ability's user drains from the `wounds` that it dealt."""
    return wounds if ability.drain else 0


def can_pay(figure: Figure, ability: Ability) -> bool:
    """Tell whether a figure can pay an ability's cost. Nobody may pay with a last Wound."""
    return ability.cost < figure.wounds


def hazard_damage(figures: Iterable[Figure], square: int) -> list[tuple[Figure, int]]:
    """List the hazards on a square, each as the figure that left it and the Wounds that it takes."""
    return [
        (maker, maker.hazard.wounds) for maker in figures if maker.hazard and maker.hazard.square == square
    ]
