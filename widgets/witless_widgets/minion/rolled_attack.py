"""The questions that a rolled attack of Witless Minion raises. Cases and lessons both ask them."""

from dataclasses import replace

from witless import Rules
from witless.minion import Attack, AttackResult, Roll, words
from witless.minion.attack import Defense, attack_modifiers
from witless.minion.dice import SIDES
from witless.minion.gear import find_armor, find_weapon
from witless.minion.invented.in_play import rules_in_attack
from witless.minion.invented.records import Change
from witless.words import signed
from witless_widgets.exercises.case import Slip, Step, how_many, slip, yes_or_no
from witless_widgets.kit import Html, dice_html, hint, join
from witless_widgets.minion import wording

Asked = tuple[Step, list[Slip]]


def unscored(roll: Roll) -> Html:
    """Draw dice with nothing to tell a success from a failure."""
    dice = dice_html(roll.faces, SIDES)
    extra = any(die.added or die.replaced for die in roll.dice)
    return (
        join(dice, hint("These are the dice as they ended, after any were rerolled or added."))
        if extra
        else dice
    )


def invented_facts(attack: Attack, rules: Rules, *about: str) -> dict[str, str]:
    """List the invented rules that apply to these rolls and numbers of an attack, to show with a question."""
    return {
        each.name: each.sentence + " That applies here." * bool(rules.value(each.key).when)
        for each in rules_in_attack(attack, rules, about)
    }


def invented_text(attack: Attack, rules: Rules, change: Change) -> str:
    """Say what invented modifiers add to one number of an attack. It starts with a space, or is empty."""
    invented = rules.minion.modifiers.values()
    found = (each for each in attack_modifiers(attack, rules) if each.change == change and each in invented)
    return "".join(f" {each.name} gives {signed(each.by)}." for each in found)


def armor_line(armor_id: str, rules: Rules) -> str:
    """Describe armor in one line: its name, the face that wounds, and what it stops."""
    armor = find_armor(armor_id, rules)
    stops = f", stops {armor.reduction}" if armor.reduction else ""
    heavy = ", heavy" * (armor.heavy and "heavy" not in armor.name.lower())
    return f"{armor.name}: wounded on {armor.wound_on}+{stops}{heavy}"


def miscounts(step: str, roll: Roll) -> list[tuple[str, Roll, str]]:
    """List the common misreadings of a roll, each with its step and its description."""
    other = 1 if roll.ten_scores > 1 else 2
    return [
        (
            step,
            replace(roll, success_on=roll.success_on + 1),
            f"leave out dice that show just {roll.success_on}",
        ),
        (step, replace(roll, ten_scores=other), f"count each {SIDES} as {words.successes(other)}"),
    ]


def uncancelled(roll: Roll) -> int:
    """Count a roll's successes as if no face cancelled one."""
    return replace(roll, rules=roll.rules._replace(cancel=())).successes


def _reasons(result: AttackResult) -> dict[str, str]:
    return {step.title: step.reason for step in result.steps}


def counted(result: AttackResult, title: str, roll: Roll | None) -> Step:
    """Ask for the successes of the roll whose `title` is "Attack", "Defense" or "Damage"."""
    question = how_many(f"How many successes has the {title.lower()} roll?", roll.successes) if roll else None
    return Step(title, _reasons(result)[title], question)


def hit(result: AttackResult) -> Asked:
    """Ask whether the attack hits, and list the likely mistakes."""
    terms, defended = result.terms, result.defense_roll.successes if result.defense_roll else None
    ties = terms._replace(ties_hit=not terms.ties_hit)
    bare = terms._replace(needs_a_success=not terms.needs_a_success)
    misread = {
        f"give this tie to the {'defender' if terms.ties_hit else 'attacker'}": ties,
        f"{'let' if terms.needs_a_success else 'do not let'} an attack hit with no successes": bare,
    }
    slips = [
        slip("Compare", result.attack_roll.successes >= each.successes_needed(defended), how)
        for how, each in misread.items()
    ]
    reason = _reasons(result)["Hit" if result.hit else "Miss"]
    return Step("Compare", reason, yes_or_no("Does the attack hit?", result.hit)), slips


def damage_dice(result: AttackResult) -> Asked:
    """Ask how many damage dice are rolled, and list the likely mistakes."""
    terms, attack, weapon = result.terms, result.attack_roll, find_weapon(result.attack.weapon, result.rules)
    pool, other = terms.damage_pool(attack.tens), terms._replace(tens_add_damage=not terms.tens_add_damage)
    tens = "forget the attack's tens" if terms.tens_add_damage else "add a die for each attack ten"
    slips = [
        slip("Damage dice", other.damage_pool(attack.tens), tens),
        slip("Damage dice", terms.damage_dice + attack.successes, "add a die for every attack success"),
    ]
    reason = (
        f"{weapon.name}: {words.dice(weapon.dice)}. {wording.attack_tens(result.rules)}"
        f"{invented_text(result.attack, result.rules, 'damage_dice')} "
        f"The attack had {words.count(attack.tens, 'ten')}, so roll {pool}."
    )
    return Step("Damage dice", reason, how_many("How many damage dice are rolled?", pool, slips)), slips


def wounds(result: AttackResult) -> Asked:
    """Ask how many wounds the target takes, and list the likely mistakes."""
    terms, roll = result.terms, result.damage_roll
    assert roll is not None
    usual = replace(roll, success_on=result.rules.minion.success_on)
    misread = [
        *miscounts("Damage", roll),
        ("Damage", usual, f"need {usual.success_on}+, not the armor's number"),
    ]
    slips = [slip(step, terms.wounds(each.successes), how) for step, each, how in misread]
    if roll.rules.cancel:
        slips.append(slip("Damage", terms.wounds(uncancelled(roll)), "let no die cancel a success"))
    slips.append(slip("Wounds", roll.successes, "forget what the armor stops"))
    question = how_many("How many wounds does the target take?", result.wounds, slips)
    return Step("Wounds", _reasons(result)["Wounds"], question), slips


def defenses_text(defenses: tuple[Defense, ...]) -> str:
    """Describe the defenses that `legal_defenses` found."""
    pools = [f"a {each.kind.capitalize()} with {words.dice(each.dice)}" for each in defenses]
    if len(pools) == 1:
        return f"A ranged weapon cannot be parried, which leaves {pools[0]}."
    return f"The choice is between {words.listed(pools)}."
