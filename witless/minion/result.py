"""A rolled attack: its dice, and the reason for each step in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from witless.minion import words
from witless.minion.attack import Attack, Terms, attack_modifiers, gang_up_dice, heavy_armor_dice
from witless.minion.dice import SIDES, Faces, Roll
from witless.minion.gear import find_armor, find_weapon
from witless.minion.invented.records import Change, Modifier
from witless.minion.ranks import effective_rank, rank_bonuses
from witless.rules import Rules
from witless.words import capitalized

RollName = Literal["attack", "defense", "damage"]
DramaUse = Literal["reroll", "add-dice"]
ROLLS: tuple[RollName, ...] = ("attack", "defense", "damage")
DRAMA_USES: tuple[DramaUse, ...] = ("reroll", "add-dice")

# An amount, and the words that say where it comes from.
Term = tuple[int, str]


class AttackStep(NamedTuple):
    """One step of an attack, with the dice rolled in it if there are any."""

    title: str
    reason: str
    roll: Roll | None = None


@dataclass(frozen=True, slots=True)
class AttackResult:
    """Every die of an attack, and what came of it.

    An unaware target has no `defense_roll`, and a miss has no `damage_roll`.
    """

    attack: Attack
    rules: Rules
    terms: Terms
    attack_roll: Roll
    defense_roll: Roll | None
    damage_roll: Roll | None
    drama: tuple[tuple[RollName, DramaUse], ...] = ()

    def __repr__(self) -> str:
        return f"AttackResult(hit={self.hit}, wounds={self.wounds}, faces={self.faces})"

    @property
    def hit(self) -> bool:
        return self.damage_roll is not None

    @property
    def wounds(self) -> int:
        return self.terms.wounds(self.damage_roll.successes) if self.damage_roll else 0

    @property
    def rolls(self) -> dict[RollName, Roll]:
        """Each roll that was made, by name."""
        rolls = zip(ROLLS, (self.attack_roll, self.defense_roll, self.damage_roll), strict=True)
        return {name: roll for name, roll in rolls if roll}

    @property
    def faces(self) -> dict[RollName, Faces]:
        """Every face thrown in each roll that was made; `roll_attack` replays them."""
        return {name: roll.thrown for name, roll in self.rolls.items()}

    @property
    def steps(self) -> tuple[AttackStep, ...]:
        """The attack told in order, each step with its dice and its reason."""
        modifiers = attack_modifiers(self.attack, self.rules)
        return (*_hit_steps(self, modifiers), *_damage_steps(self, modifiers))


def _named(modifiers: list[Modifier], change: Change) -> list[Term]:
    return [(each.by, f"for {each.name}") for each in modifiers if each.change == change]


def _shifts(attack: Attack, modifiers: list[Modifier], change: Change) -> list[Term]:
    """List what the attack's own shift, and then each modifier, adds to one number."""
    return [(getattr(attack, f"{change}_shift"), "for circumstances"), *_named(modifiers, change)]


def _hit_steps(result: AttackResult, modifiers: list[Modifier]) -> Iterator[AttackStep]:
    """Explain the attack roll, the defense roll, and why it is a hit or a miss."""
    attack, game, terms = result.attack, result.rules.minion, result.terms
    rank = effective_rank(attack.target_rank, attack.target_gambits, result.rules)
    harder = rank_bonuses(rank, result.rules)[1]
    face, successes = (0, harder) if game.hit_difficulty == "successes" else (harder, 0)
    attacker_hurt, target_hurt = (-game.last_wound_penalty * each for each in attack.last_wounds)

    pool = _sum(
        attack.dice,
        *_named(modifiers, "attack_dice"),
        (attack.attack_dice_shift, "for circumstances"),
        (attacker_hurt, "on the last wound"),
    )
    number = _sum(game.success_on, (face, f"for rank {rank}"), *_shifts(attack, modifiers, "attack_number"))
    yield _rolled(result, "attack", result.attack_roll, pool, number)

    if attack.defense is None or result.defense_roll is None:
        yield AttackStep("Defense", "The target is unaware, and rolls nothing.")
    else:
        pool = _sum(
            attack.defense,
            *_named(modifiers, "defense_dice"),
            (attack.defense_dice_shift, "for circumstances"),
            (-heavy_armor_dice(attack, result.rules), "for heavy armor"),
            (target_hurt, "on the last wound"),
            (-gang_up_dice(attack, result.rules), "for earlier defenses"),
        )
        number = _sum(game.success_on, *_shifts(attack, modifiers, "defense_number"))
        yield _rolled(result, "defense", result.defense_roll, pool, number)

    extras = (successes, f"for rank {rank}"), *_shifts(attack, modifiers, "successes")
    scored = result.attack_roll.successes
    if result.defense_roll is None:
        needed = words.successes(terms.successes_needed(None))
        reason = f"An unaware target is hit by {needed}{_aside(_sum(1, *extras))}; the attack has {scored}."
    else:
        taken_off = _listed(*((-amount, why) for amount, why in extras))
        reason = _contest(result, result.defense_roll.successes, taken_off)
    yield AttackStep("Hit" if result.hit else "Miss", reason)


def _damage_steps(result: AttackResult, modifiers: list[Modifier]) -> Iterator[AttackStep]:
    """Explain the damage roll of a hit, and the wounds that get through."""
    attack, rules, roll = result.attack, result.rules, result.damage_roll
    if roll is None:
        return
    weapon, armor = find_weapon(attack.weapon, rules), find_armor(attack.armor, rules)
    rank = effective_rank(attack.target_rank, attack.target_gambits, rules)
    pool = _sum(
        weapon.dice,
        (result.attack_roll.tens * result.terms.tens_add_damage, "for attack tens"),
        (attack.damage_dice_shift, "for abilities and circumstances"),
        *_named(modifiers, "damage_dice"),
    )
    harder = rank_bonuses(rank, rules)[0], f"for rank {rank}"
    number = _sum(armor.wound_on, harder, *_shifts(attack, modifiers, "wound_number"))
    yield _rolled(result, "damage", roll, pool, number)
    stopped = roll.successes - result.wounds
    taken = words.count(result.wounds, "wound")
    changes = _named(modifiers, "reduction")
    shields = (
        [armor.name + _aside(_sum(armor.reduction, *changes))]
        if armor.reduction or (stopped and changes)
        else []
    )
    shields += ["a force field"] if attack.force_field else []
    shields += [each.name for each in modifiers if each.change == "force_field" and each.by > 0]
    if stopped or (changes and armor.reduction):
        stop = f"{words.listed(shields)} {'stop' if shields[1:] else 'stops'} {stopped or 'nothing'}"
        yield AttackStep("Wounds", f"{capitalized(stop)}, so the target takes {taken}.")
    else:
        yield AttackStep("Wounds", f"The target takes {taken}.")


def _contest(result: AttackResult, defended: int, taken_off: str) -> str:
    terms, scored = result.terms, result.attack_roll.successes
    net = scored - terms.extra_successes
    opening = words.successes(scored)
    if terms.extra_successes:
        opening += f" ({taken_off}) {'counts' if scored == 1 else 'count'} as {net}"
    opening += f" against {defended}"
    if net < defended:
        return f"{opening}: the defense has more."
    if net == defended and not terms.ties_hit:
        return f"{opening}: the defender wins a tie."
    if not result.hit:
        least = words.successes(terms.successes_needed(None))
        return f"{opening}, but even an unaware target is hit only by {least}."
    if net == defended:
        return f"{opening}: a defender in heavy armor loses a tie."
    return f"{opening}: the attack has more."


def _rolled(result: AttackResult, name: RollName, roll: Roll, pool: str, number: str) -> AttackStep:
    use = dict(result.drama).get(name)
    if use == "add-dice":
        added = result.rules.minion.drama_dice
        pool = f"{pool or len(roll.throws) - added}, +{added} for a drama point"
    reason = f"{words.dice(len(roll.throws))}{_aside(pool)} needing {roll.success_on}+"
    reason += _aside(number) + (", rerolled for a drama point" if use == "reroll" else "")
    reason += f", for {words.successes(roll.successes)}"
    if roll.tens and roll.score(SIDES) > 1:
        reason += f" ({words.count(roll.tens, 'ten counts', 'tens count')} double)"
    return AttackStep(name.capitalize(), f"{reason}. {roll.why}".rstrip(), roll)


def _listed(*changes: Term) -> str:
    return ", ".join(f"{amount:+} {why}" for amount, why in changes if amount)


def _sum(start: int, *changes: Term) -> str:
    """Explain how a number came about. An unchanged number needs no explanation."""
    listed = _listed(*changes)
    return f"{start}, {listed}" if listed else ""


def _aside(text: str) -> str:
    return f" ({text})" if text else ""
