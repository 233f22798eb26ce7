"""The inputs for one character, shared by the roster editor, the library and the tracker."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from witless import Rules
from witless.minion.abilities import ability_id, ability_name, ability_text, known_abilities
from witless.minion.fights import Fighter
from witless.minion.fights.roster.cells import is_blank, read_cell
from witless.minion.fights.roster.headings import LABELS
from witless.minion.fights.roster.model import OPTIONAL_POOLS, RANGES, names_in
from witless.minion.invented.in_play import rules_for_fighter
from witless_widgets.kit import Child, Choice, Control, Html, Number, Text, fold, hint, tag
from witless_widgets.minion.several import Several

_NUMBERS = ("rank", "combat", "agility", "physique", "wounds_taken", "gambits", "fast", "drama", "count")
# The box whose text is added to the abilities.
_OWN_ABILITY = "own_ability"
_FOLDED = ("fast", "damage_dice", *OPTIONAL_POOLS, "other_weapons", "notes")


def _names(table: Mapping[str, Any], *held: str) -> dict[str, str]:
    """Return a menu's options. What the fighter has `held` stays, even if the rules in force lack it."""
    return {key: entry.name for key, entry in table.items()} | {key: key for key in held if key not in table}


def fighter_fields(fighter: Fighter, rules: Rules) -> dict[str, Control]:
    """Return the fields of a stat block."""
    game = rules.minion
    held = {ability_id(name, rules) for name in fighter.abilities}
    abilities = {name: ability_name(name, rules) for name in fighter.abilities}
    abilities |= {key: each.name for key, each in game.abilities.items() if key not in held}
    fields: list[Control] = [
        Text("name", LABELS["name"], ""),
        Text("side", LABELS["side"], ""),
        Choice("weapon", LABELS["weapon"], "", _names(game.weapons, fighter.weapon)),
        Choice("armor", LABELS["armor"], "", _names(game.armor, fighter.armor)),
        *(Number(name, LABELS[name], 0, *RANGES[name]) for name in _NUMBERS),
        Several("abilities", LABELS["abilities"], (), abilities),
        Text(_OWN_ABILITY, "Or an ability of your own", "", placeholder="Lockpicking"),
    ]
    powers = {
        name: abilities[name]
        for name in fighter.abilities
        if (key := ability_id(name, rules)) and game.abilities[key].power
    }
    if off := powers | {name: ability_name(name, rules) for name in fighter.powers_off}:
        fields.append(Several("powers_off", "Powers that gambits switch off", (), off))
    return {field.name: field for field in fields}


def _character_fields(fighter: Fighter, rules: Rules) -> dict[str, Control]:
    weapons = _names(rules.minion.weapons, *fighter.other_weapons)
    more: list[Control] = [
        Number("damage_dice", LABELS["damage_dice"], 0, *RANGES["damage_dice"]),
        *(Text(name, LABELS[name], "", placeholder="none", keyboard="numeric") for name in OPTIONAL_POOLS),
        Several("other_weapons", LABELS["other_weapons"], (), weapons),
        Text("notes", LABELS["notes"], "", lines=3),
    ]
    return fighter_fields(fighter, rules) | {field.name: field for field in more}


def edited(fighter: Fighter, field: str, text: str, rules: Rules) -> Fighter:
    value = _character_fields(fighter, rules)[field].accept(text)
    if field == _OWN_ABILITY:
        held = {ability_name(name, rules).casefold() for name in fighter.abilities}
        typed = (ability_id(name, rules) or name for name in names_in("abilities", value))
        new = [name for name in typed if ability_name(name, rules).casefold() not in held]
        return replace(fighter, abilities=(*fighter.abilities, *new))
    if field in OPTIONAL_POOLS:
        value = None if is_blank(field, value) else read_cell(field, value, rules)
    return replace(fighter, **{field: value})


def describe_removals(before: Fighter, after: Fighter, rules: Rules) -> str:
    """Say what an edit took off a character. Return an empty string if it only changed or added."""
    gone = [ability_name(name, rules) for name in before.abilities if name not in after.abilities]
    gone += ["a weapon"] * (len(after.other_weapons) < len(before.other_weapons))
    gone += ["the notes"] * bool(before.notes and not after.notes)
    return f"Took {', '.join(gone)} off {before.name}." if gone else ""


def bound_fields(fighter: Fighter, fields: Iterable[Control], *call: Any) -> Html:
    """Draw inputs that each call `call`, followed by their field's name and text."""
    inputs = (field.bound(getattr(fighter, field.name, field.default), *call, field.name) for field in fields)
    return tag("div", inputs, class_="w-controls")


def character_form(fighter: Fighter, rules: Rules, *call: Any, without: Iterable[str] = ()) -> Child:
    """Draw every field, and fold away those that few characters need."""
    fields = _character_fields(fighter, rules)
    folded = [fields.pop(name) for name in _FOLDED]
    for name in without:
        fields.pop(name, None)
    own = "; ".join(f"{heading}: {text}" for heading, text in fighter.own_columns if text)
    return (
        bound_fields(fighter, fields.values(), *call),
        ability_list(fighter, rules),
        fold(
            "More weapons, characteristics and notes",
            bound_fields(fighter, folded, *call),
            hint(f"From your spreadsheet, and saved with it again: {own}") if own else None,
            key="more",
        ),
    )


def ability_list(fighter: Fighter, rules: Rules) -> Html | None:
    """List what each of a fighter's abilities does, and each invented rule that singles the fighter out."""

    def item(name: str) -> Html:
        key = ability_id(name, rules)
        does = ability_text(rules.minion.abilities[key], rules) if key else "A note: it changes no roll."
        return tag("li", tag("b", ability_name(name, rules).rstrip("."), "."), " ", does)

    game, items = rules.minion, list(map(item, fighter.abilities))
    if fighter.armor in game.armor:
        held, weapons = known_abilities(fighter.abilities, rules), game.weapons.keys() & fighter.weapons
        invented = rules_for_fighter(rules, fighter.rank, held, list(weapons), fighter.armor)
        items += [tag("li", tag("b", f"{each.name}."), " ", each.sentence) for each in invented]
    return tag("ul", items, class_="f-abilities") if items else None
