"""A roster's field names and values, read as people and spreadsheets write them."""

import re
import unicodedata
from dataclasses import MISSING, fields
from difflib import SequenceMatcher

from witless.errors import WitlessError, check_range, shown
from witless.files import slug
from witless.minion.fights.roster.model import RANGES, Fighter, check_name
from witless.minion.gear import armor_id, weapon_id
from witless.rules import Rules

FIELDS = tuple(field.name for field in fields(Fighter))
REQUIRED = tuple(field.name for field in fields(Fighter) if field.default is MISSING)

_SPELLINGS = {
    **{field: field for field in FIELDS},
    **{f"{pool}-dice": pool for pool in ("combat", "agility", "physique")},
    "armour": "armor",
    "weapons": "weapon",
    "gambit": "gambits",
    "drama-points": "drama",
    "quantity": "count",
    "qty": "count",
}
_NOTHING = ("", "-", "–", "—")
_TICKS = {"yes": 1, "true": 1, "no": 0, "false": 0}
# Three zeros after the mark may be thousands, so they are not taken for decimals.
_WHOLE = re.compile(r"'?(?:rank ?)?([+-]?[0-9]{1,9})(?:[.,](?:0{0,2}|0{4,}))?(?: ?(?:d10|dice|die))?")


def field_named(heading: str) -> str | None:
    return _SPELLINGS.get(slug(heading))


def field_near(heading: str) -> str | None:
    """The field that `heading` would be but for a slip of the fingers."""
    typed = slug(heading[:40])
    for spelling, field in _SPELLINGS.items():
        if typed[:1] == spelling[0] and SequenceMatcher(None, typed, spelling).ratio() >= 0.75:
            return field
    return None


def is_blank(field: str, value: object) -> bool:
    return isinstance(value, str) and value.strip() in (_NOTHING if field in RANGES else ("",))


def read_cell(field: str, value: object, rules: Rules) -> str | int:
    if field in RANGES:
        return check_range(field, _whole_number(field, value), *RANGES[field])
    text = check_name(field, str(value) if type(value) is int else value)
    if field == "weapon":
        return weapon_id(text, rules)
    return armor_id(text, rules) if field == "armor" else text


def _whole_number(field: str, value: object) -> int:
    if type(value) is int:
        return value
    text = unicodedata.normalize("NFKC", str(value)).strip().lower()
    if field == "fast" and text in _TICKS:
        return _TICKS[text]
    if found := _WHOLE.fullmatch(text):
        return int(found[1])
    low, high = RANGES[field]
    raise WitlessError(f"{field} must be one whole number from {low} to {high}, not {shown(value)}.")
