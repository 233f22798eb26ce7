"""Finding weapons and armor by the names that people type."""

import re
from collections.abc import Mapping

from witless.errors import WitlessError, shown, unknown
from witless.minion.schema import Armor, Weapon
from witless.rules import Rules

_FILLER = frozenset({"armor", "armour", "weapon", "weapons"})


def weapon_id(text: str, rules: Rules) -> str:
    """Return the id of the weapon that `text` names: ``Heavy Ranged`` is ``heavy-ranged``."""
    return _identify("weapon", rules.new_id("minion.weapons", text), rules.minion.weapons)


def armor_id(text: str, rules: Rules) -> str:
    """Return the id of the armor that `text` names.

    >>> armor_id("Half-Armour (Light)", rules)
    'half-light'
    """
    return _identify("armor", rules.new_id("minion.armor", text), rules.minion.armor)


def find_weapon(text: str, rules: Rules) -> Weapon:
    """Look up a weapon by its id, name or alias."""
    try:
        return rules.minion.weapons[text]
    except KeyError:
        return rules.minion.weapons[weapon_id(text, rules)]


def find_armor(text: str, rules: Rules) -> Armor:
    """Look up armor by its id, name or alias."""
    try:
        return rules.minion.armor[text]
    except KeyError:
        return rules.minion.armor[armor_id(text, rules)]


def _words(text: str) -> list[str]:
    return sorted(word for word in re.findall(r"[^\W_]+", text.casefold()) if word not in _FILLER)


def _identify(kind: str, text: str, table: Mapping[str, Weapon | Armor]) -> str:
    if text in table:
        return text
    if typed := _words(text):
        by_id = [key for key in table if _words(key) == typed]
        by_name = [key for key, entry in table.items() if typed in map(_words, (entry.name, *entry.aliases))]
        if len(matches := by_id or by_name) == 1:
            return matches[0]
        for key, entry in table.items():
            if any(
                {*typed} <= {*_words(example)} - {"a", "an", "or"} for example in entry.examples.split(",")
            ):
                raise WitlessError(
                    f"Unknown {kind} {shown(text)}. The {kind} table gives it as an example of {entry.name}: "
                    f"did you mean {key!r}?"
                )
    raise unknown(kind, text, table)
