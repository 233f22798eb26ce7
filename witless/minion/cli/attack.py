"""`witless roll` and `witless odds`: one Witless Minion attack."""

import inspect
from collections.abc import Callable
from random import Random, SystemRandom
from typing import Annotated, Any

import typer
from rich.text import Text

from witless.cli.common import JsonOption, RulesOption, command_rules, console, print_json, table, warn
from witless.errors import WitlessError, printable
from witless.minion import Attack, attack_odds, parse_faces, roll_attack
from witless.minion.attack import NAME_LISTS, DefenseKind
from witless.minion.dice import Roll, RolledDie
from witless.minion.invented.in_play import idle_circumstances, rules_in_attack
from witless.minion.result import ROLLS
from witless.rules import Rules

BAR_WIDTH = 30
SMALLEST_SHOWN = 0.0005

WoundsOption = Annotated[
    int | None, typer.Option(help="For the last wound and invented rules.", show_default="unhurt")
]


def _attack_from_flags(
    *,
    dice: Annotated[int, typer.Option(help="The attack pool, before any named ability.")],
    defense: Annotated[
        int | None, typer.Option(help="The Parry or Dodge pool, before any named ability.")
    ] = None,
    unaware: Annotated[bool, typer.Option("--unaware", help="The target rolls no defense.")] = False,
    defense_kind: Annotated[
        DefenseKind | None,
        typer.Option(help="Heavy armor may hinder a Dodge.", show_default="dodge if ranged, else parry"),
    ] = None,
    weapon: Annotated[str, typer.Option(help="A weapon class, such as heavy-ranged.")],
    armor: Annotated[str, typer.Option(help="The target's armor, such as half-light.")],
    target_rank: Annotated[int, typer.Option(help="The target's rank before gambits.")] = 1,
    target_gambits: Annotated[int, typer.Option(help="Gambits against the target.")] = 0,
    attacker_rank: Annotated[int, typer.Option(help="The attacker's effective rank.")] = 1,
    earlier_defenses: Annotated[int, typer.Option(help="Attacks the target has met this round.")] = 0,
    attacker_on_last_wound: Annotated[
        bool, typer.Option("--attacker-on-last-wound", help="The attacker loses dice.")
    ] = False,
    target_on_last_wound: Annotated[
        bool, typer.Option("--target-on-last-wound", help="The defender loses dice.")
    ] = False,
    force_field: Annotated[int, typer.Option(help="Wounds stopped from each hit, on top of armor.")] = 0,
    successes_shift: Annotated[int, typer.Option(help="Added to the successes needed.")] = 0,
    attack_number_shift: Annotated[int, typer.Option(help="Added to the face the attack needs.")] = 0,
    defense_number_shift: Annotated[int, typer.Option(help="Added to the face the defense needs.")] = 0,
    damage_dice_shift: Annotated[int, typer.Option(help="Added to the damage dice.")] = 0,
    wound_number_shift: Annotated[int, typer.Option(help="Added to the face that wounds.")] = 0,
    attack_dice_shift: Annotated[int, typer.Option(help="Added to the attack pool.")] = 0,
    defense_dice_shift: Annotated[int, typer.Option(help="Added to the defense pool.")] = 0,
    abilities: Annotated[str, typer.Option(help="The attacker's, with commas between them.")] = "",
    target_abilities: Annotated[str, typer.Option(help="The target's, with commas between them.")] = "",
    conditions: Annotated[str, typer.Option(help="The attacker's, such as blinded.")] = "",
    target_conditions: Annotated[str, typer.Option(help="The target's, such as entangled.")] = "",
    for_damage: Annotated[bool, typer.Option("--for-damage", help="Abilities help the damage roll.")] = False,
    round: Annotated[int, typer.Option(help="The round, for invented rules.")] = 1,
    attacker_wounds_left: WoundsOption = None,
    target_wounds_left: WoundsOption = None,
    circumstances: Annotated[str, typer.Option(help="Invented circumstances that the GM has ticked.")] = "",
) -> Attack:
    fields = {name: value for name, value in locals().items() if name != "unaware"}
    for name in NAME_LISTS:
        fields[name] = tuple(each.strip() for each in fields[name].split(",") if each.strip())
    if unaware == (defense is not None):
        raise WitlessError("Give either --defense DICE, or --unaware for a target who rolls no defense.")
    return Attack(**fields)


def _takes_attack_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the flags of an attack in place of the command's first parameter."""
    flags = inspect.signature(_attack_from_flags).parameters
    _, *own = inspect.signature(command).parameters.values()

    def run(**given: Any) -> None:
        attack = _attack_from_flags(**{name: given.pop(name) for name in flags})
        command(attack, **given)

    parameters = [*flags.values(), *own]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    return run


FacesOption = Annotated[str | None, typer.Option(metavar="FACES", help="Real dice, such as '10 7 3'.")]


def _die_text(die: RolledDie, roll: Roll) -> str:
    """Write a die: `[7]` succeeds, `(1)` cancels, `+4` was added, and `1>8` was rolled again."""
    score = roll.score(die.face)
    face = f"[{die.face}]" if score > 0 else f"({die.face})" if score else str(die.face)
    return "+" * die.added + (f"{die.replaced}>" if die.replaced else "") + face


def _rules_data(attack: Attack, rules: Rules) -> dict[str, Any]:
    found = [{"name": each.name, "sentence": each.sentence} for each in rules_in_attack(attack, rules)]
    return {"invented_rules": found} if found else {}


def _warn_of_idle_ticks(attack: Attack, rules: Rules) -> None:
    for each in idle_circumstances(attack, rules):
        warn(f"{each.name} is ticked, but changes no roll of this attack. Its rule: {each.sentence}")


def _print_rules(attack: Attack, rules: Rules) -> None:
    for each in rules_in_attack(attack, rules):
        console.print(Text(printable(f"{each.name}: {each.sentence}")))


@_takes_attack_flags
def roll(
    attack: Attack,
    *,
    attack_faces: FacesOption = None,
    defense_faces: FacesOption = None,
    damage_faces: FacesOption = None,
    seed: Annotated[int | None, typer.Option(help="The same seed rolls the same dice.")] = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Roll one Witless Minion attack, with every die and each step's reason."""
    if seed is None:
        seed = SystemRandom().randrange(1_000_000)
    typed = zip(ROLLS, (attack_faces, defense_faces, damage_faces), strict=True)
    faces = {name: parse_faces(text) for name, text in typed if text is not None}
    in_force = command_rules(rules)
    result = roll_attack(attack, in_force, Random(seed), faces=faces)
    _warn_of_idle_ticks(attack, in_force)
    if as_json:
        steps = [{"title": step.title, "reason": step.reason} for step in result.steps]
        print_json(
            {"hit": result.hit, "wounds": result.wounds, "faces": result.faces, "steps": steps, "seed": seed}
            | _rules_data(attack, in_force)
        )
        return
    rows = []
    for step in result.steps:
        shown = ""
        if step.roll and step.roll.faces:
            ordered = sorted(step.roll.dice, key=lambda die: (die.added, -die.face))
            shown = " ".join(_die_text(die, step.roll) for die in ordered) + "\n"
        rows.append((Text(printable(step.title), "bold"), shown + step.reason))
    console.print(table(["", ""], rows))
    _print_rules(attack, in_force)
    special = any(each.why for each in result.rolls.values())
    key = " (1) cancels a success, +4 was added, and 1>8 was rolled again." * special
    console.print(f"Successes are in brackets.{key} --seed {seed} rolls this again.", style="dim")


@_takes_attack_flags
def odds(attack: Attack, *, rules: RulesOption = None, as_json: JsonOption = False) -> None:
    """Show the exact odds of one Witless Minion attack."""
    in_force = command_rules(rules)
    hit, wounds = attack_odds(attack, in_force)
    _warn_of_idle_ticks(attack, in_force)
    if as_json:
        chances = {count: str(chance) for count, chance in wounds.items()}
        print_json(
            {"hit": str(hit), "wounds": chances, "average_wounds": str(wounds.mean)}
            | _rules_data(attack, in_force)
        )
        return
    _print_rules(attack, in_force)
    console.print(f"Hits {float(hit):.1%} of the time, for {float(wounds.mean):.2f} wounds an attack.\n")
    likeliest = max(wounds.values())
    likely = {count: chance for count, chance in wounds.items() if chance >= SMALLEST_SHOWN}
    rows = []
    for count, chance in likely.items():
        bar = "#" * round(BAR_WIDTH * chance / likeliest)
        rows.append((str(count), f"{float(chance):.1%}", f"{float(wounds.at_least(count)):.1%}", bar))
    console.print(table(["Wounds", "Exactly", "At least", ""], rows, right=range(3)))
    if len(likely) < len(wounds):
        console.print(f"Results under {SMALLEST_SHOWN:.2%} are left out; --json has them all.", style="dim")
