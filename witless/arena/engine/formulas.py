"""The formulas for reach, totals, ties and damage, shared by the engine, bots, hints and printed cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from witless.arena.cards import IS_FACE, IS_RED, Values
from witless.arena.engine.board import BLOCKED, COVERED, Board
from witless.arena.engine.figures import Figure, Kit
from witless.arena.engine.modifiers import ActiveModifier, modifier_book
from witless.arena.schema import Ability, ArenaRules, Weapon
from witless.arena.schema.invented import PLAIN_FLOOR

# The numbers that make up a total, each with its name.
Parts = tuple[tuple[str, int], ...]
Modifiers = tuple[ActiveModifier, ...]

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


def defense_bonus(rules: ArenaRules, kit: Kit, weapon: Weapon, sight: str) -> Parts:
    return (
        ("Will", kit.will) if weapon.kind == "spell" else ("Agility", kit.agility),
        ("cover", rules.cover_bonus if sight == COVERED else 0),
    )


def damage_bonus(kit: Kit, weapon: Weapon) -> Parts:
    stat = ("Will", kit.will) if weapon.kind == "spell" else ("Physique", kit.physique)
    return stat, ("weapon", weapon.damage)


def named(modifiers: Iterable[ActiveModifier], number: str) -> Parts:
    """List what each modifier adds to one number of an attack, such as "damage"."""
    return tuple((each.name, by) for each in modifiers if (by := getattr(each, number)))


@dataclass(frozen=True, slots=True)
class Shot:
    """The bonuses of one weapon from one square to another, before statuses and abilities.

    The modifiers that always hold here are among its parts. The others are `conditional`. If there are
    none of those, `plain` is the whole attack between figures who have no statuses.
    """

    weapon: Weapon
    attack: int
    defense: int
    damage: int
    attack_parts: Parts
    defense_parts: Parts
    damage_parts: Parts
    certain: Modifiers
    conditional: Modifiers
    plain: "Aim | None"


def shot(
    rules: ArenaRules,
    kit: Kit,
    weapon: Weapon,
    foe: Kit,
    distance: int,
    sight: str,
    here: str = PLAIN_FLOOR,
    there: str = PLAIN_FLOOR,
) -> Shot | None:
    """Add up a weapon's bonuses against a foe, or return None if the foe is out of its reach."""
    if not reaches(weapon.reach, distance, sight):
        return None
    weapon_id = next(
        key for key, each in zip(kit.fighter.weapons, kit.weapons, strict=True) if each is weapon
    )
    known = {
        "weapon": weapon_id,
        "weapon_kind": weapon.kind,
        "distance": distance,
        "covered": sight == COVERED,
    }
    known |= {"attacker_square": here, "target_square": there}
    possible = [
        each
        for each in modifier_book(rules).between(kit.constant, weapon, foe.constant)
        if each.tests.allow(known)
    ]
    conditional = tuple(m for m in possible if m.on_figures or m.reads_clash or m.reads_pull or m.armor)
    certain = tuple(each for each in possible if each not in conditional)
    attack = attack_bonus(kit, weapon) + range_penalty(weapon, distance) + named(certain, "attack")
    defense = defense_bonus(rules, foe, weapon, sight) + named(certain, "defense")
    damage = damage_bonus(kit, weapon) + named(certain, "damage")
    totals = total(attack), total(defense), total(damage)
    plain = None if conditional else Aim(weapon, *totals, foe.armor.value)
    return Shot(weapon, *totals, attack, defense, damage, certain, conditional, plain)


class Aim(NamedTuple):
    """The numbers of an attack, as far as they are known.

    They include the conditional modifiers that are `applied`. Those `by_clash` still wait for the attack and
    defense cards, and those `by_pull` for the damage pull.
    """

    weapon: Weapon
    attack: int
    defense: int
    damage: int
    armor: int
    applied: Modifiers = ()
    by_clash: Modifiers = ()
    by_pull: Modifiers = ()

    def edge(self, boost: Ability = NO_ABILITY, counter: Ability = NO_ABILITY) -> int:
        """Return the attacker's bonuses less the defender's, counting an ability on each side."""
        return self.attack + boost.accuracy - self.defense - counter.guard

    def with_cards(self, card: int, answer: int) -> "Aim":
        """Settle the modifiers that were waiting for the attack and defense cards."""
        weapon, attack, defense, damage, armor, applied, by_clash, by_pull = self
        for each in by_clash:
            if card in each.attack_cards and answer in each.defense_cards:
                if each.reads_pull:
                    by_pull += (each,)
                else:
                    attack, defense = attack + each.attack, defense + each.defense
                    damage, armor, applied = damage + each.damage, armor + each.armor, (*applied, each)
        return _make(Aim, (weapon, attack, defense, damage, armor, applied, (), by_pull))


def aim(shot: Shot, attacker: Figure, defender: Figure) -> Aim:
    """Add to a shot what both figures bring: their statuses, and the modifiers that hold for them now."""
    attack, defense = shot.attack + attacker.attack, shot.defense + defender.defense
    damage, armor = shot.damage + attacker.damage, defender.armor
    applied: Modifiers = ()
    by_clash: Modifiers = ()
    by_pull: Modifiers = ()
    for each in shot.conditional:
        if each.on_figures is None or each.on_figures(attacker, defender):
            if each.reads_clash:
                by_clash += (each,)
            elif each.reads_pull:
                by_pull += (each,)
            else:
                attack, defense = attack + each.attack, defense + each.defense
                damage, armor, applied = damage + each.damage, armor + each.armor, (*applied, each)
    return _make(Aim, (shot.weapon, attack, defense, damage, armor, applied, by_clash, by_pull))


# Who wins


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
    """How a clash came out. `boost` and `counter` are the attack and defense abilities that were shown.

    `aim` counts the modifiers that the two cards brought in.
    """

    hit: bool
    margin: int
    boost: Ability
    counter: Ability
    aim: Aim


def reveal(values: Values, aim: Aim, card: int, answer: int, boost: Ability, counter: Ability) -> Reveal:
    """Turn both cards over. Neither player shows a declared ability unless the attack is about to hit."""
    if aim.by_clash:
        aim = aim.with_cards(card, answer)
    margin = values.margin(card, answer, aim.attack + boost.accuracy - aim.defense)
    if margin <= 0 and not values.hits(margin, card):
        return _make(Reveal, (False, margin - boost.accuracy, NO_ABILITY, NO_ABILITY, aim))
    if not counter.guard:
        return _make(Reveal, (True, margin, boost, counter, aim))
    margin -= counter.guard
    return _make(Reveal, (values.hits(margin, card), margin, boost, counter, aim))


# Damage


class DamagePull(NamedTuple):
    """The value of the card pulled for damage, the status that it inflicts, and its modifiers."""

    value: int
    critical: bool = False
    status: str | None = None
    modifiers: Modifiers = ()


def damage_pull(rules: ArenaRules, values: Values, aim: Aim, card: int) -> DamagePull:
    """Read the card that is pulled for the damage of an attack."""
    holding: Modifiers = ()
    for each in aim.by_pull:
        if card in each.damage_cards:
            holding += (each,)
    if holding and any(each.critical for each in holding):
        return DamagePull(rules.critical_value, True, rules.critical_status, holding)
    return _make(
        DamagePull, (values.alone[card], False, aim.weapon.inflicts if IS_FACE[card] else None, holding)
    )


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
    rules: ArenaRules, aim: Aim, pull: DamagePull, margin: int, boost: Ability, counter: Ability
) -> Damage:
    """Return the damage of an attack that hit by `margin`. No modifier takes armor below 0."""
    (weapon, _, _, bonus, armor, _, _, _), (card, _, _, modifiers) = aim, pull
    for each in modifiers:
        bonus, armor = bonus + each.damage, armor + each.armor
    armor = armor if armor > 0 else 0
    pierce = weapon.pierce + boost.pierce
    pierced = pierce if pierce < armor else armor
    counted = margin if rules.margin_adds_damage else 0
    return _make(Damage, (card, bonus, counted, boost.damage, -armor, pierced, -counter.block, 0))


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
