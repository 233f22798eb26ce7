"""Abilities, powers and conditions, printed from the rules."""

from collections.abc import Sequence

from witless import Rules
from witless.minion.abilities import ability_text, condition_text
from witless_widgets.kit import Child, Html, mark, table, tag


def ability_table(rules: Rules, *, powers: bool = False) -> Html:
    """Tabulate the abilities, or else the powers, with what each does."""
    rows: list[Sequence[Child]] = [
        [
            (ability.name, " ", mark(f"minion.abilities.{key}", rules)),
            (
                ability_text(ability, rules),
                ability.about and tag("small", ability.about, class_="m-examples"),
            ),
        ]
        for key, ability in rules.minion.abilities.items()
        if ability.power == powers
    ]
    heading, caption = ("Power", "Powers") if powers else ("Ability", "Abilities")
    return table([heading, "What it does"], rows, caption, text=True)


def condition_table(rules: Rules) -> Html:
    rows = [[each.name, condition_text(each)] for each in rules.minion.conditions.values()]
    return table(["Condition", "What it does"], rows, "Conditions", text=True)
