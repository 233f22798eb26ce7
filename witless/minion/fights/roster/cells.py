"""A roster's values, read as people and spreadsheets write them."""

import re
import unicodedata
from typing import NamedTuple

from witless.errors import WitlessError, check_range, shown
from witless.files.workbooks import NO_RESULT
from witless.limits import MAX_FIGHTERS
from witless.minion.abilities import ability_id
from witless.minion.fights.roster.headings import OWN_COLUMNS
from witless.minion.fights.roster.model import LISTS, RANGES, check_name
from witless.minion.gear import armor_id, weapon_id
from witless.rules import Rules

SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z][A-Z/0-]+[!?])")

_NOTHING = ("", "-", "–", "—")
_DITTO = re.compile(r"""[-–— ]*(["“”„″〃]+|''|‘‘|’’)[-–— ]*|ditto\.?|(same )?as above""", re.IGNORECASE)
_TICKS = {"yes": 1, "true": 1, "no": 0, "false": 0}
_YES_OR_NO = _TICKS | {"y": 1, "x": 1, "✓": 1, "1": 1, "1.0": 1, "n": 0, "0": 0, "0.0": 0}
# Three zeros after the mark may be thousands, so they are not taken for decimals.
_WHOLE = re.compile(
    r"'?(?:rank ?)?([+-]?[0-9]{1,9})(?:[.,](?:0{0,2}|0{4,}))?(?:e\+?0+)?(?: ?(?:d10|dice|die))?"
)


class Row(NamedTuple):
    """One fighter as written: where it is, and the place and value of each field given."""

    place: str
    cells: dict[str, tuple[str, object]]


def too_many_rows(name: str) -> WitlessError:
    return WitlessError(f"{name} has more rows than the limit of {MAX_FIGHTERS} fighters a roster.")


def is_blank(field: str, value: object) -> bool:
    return isinstance(value, str) and value.strip() in (
        _NOTHING if field in (*RANGES, *LISTS, "players_side") else ("",)
    )


def read_cell(field: str, value: object, rules: Rules) -> object:
    if field == OWN_COLUMNS:
        if not isinstance(value, dict):
            raise WitlessError(f"{field} must be a table of headings and their text, not {shown(value)}.")
        return tuple((heading, str(text)) for heading, text in value.items())
    if field == "notes":
        return "\n".join(map(str, value)) if isinstance(value, list) else str(value)
    if isinstance(value, str):
        _refuse_placeholders(field, value)
    if field == "players_side":
        return _yes_or_no(field, value)
    if field in RANGES:
        return check_range(field, _whole_number(field, value), *RANGES[field])
    if field in ("abilities", "powers_off"):
        return _abilities(value, rules)
    if field == "other_weapons":
        return tuple(weapon_id(name, rules) for name in _listed(value, r"[;,\n]"))
    text = check_name(field, str(value) if type(value) is int else value)
    if field == "weapon":
        return weapon_id(text, rules)
    return armor_id(text, rules) if field == "armor" else text


def written_cell(value: object) -> object:
    """Return a field's value as a sheet holds it."""
    if isinstance(value, bool):
        return "yes" if value else ""
    return "; ".join(value) if isinstance(value, tuple) else value


def _refuse_placeholders(field: str, text: str) -> None:
    """Refuse ditto marks and a spreadsheet's errors, which would otherwise pass for a name."""
    if _DITTO.fullmatch(text.strip()[:20]):
        raise WitlessError(f"this is a ditto mark. Write the {field} out again.")
    if text == NO_RESULT:
        raise WitlessError("this formula has no saved result. Open the file in a spreadsheet and save it.")
    if SPREADSHEET_ERROR.fullmatch(text):
        raise WitlessError(f"the spreadsheet left the error {text} in place of the {field}.")
    if field == "side" and text.count('"') % 2 and text != text.strip('"'):
        raise WitlessError(f"{shown(text)} has a stray double quote, which would make it another side.")


def _listed(value: object, separators: str) -> list[str]:
    items = value if isinstance(value, list) else re.split(separators, str(value))
    return [" ".join(str(item).split()) for item in items if str(item).strip()]


def _abilities(value: object, rules: Rules) -> tuple[str, ...]:
    """Split a cell into abilities. Free text that names none stays in one piece."""
    names: list[str] = []
    for piece in _listed(value, r"[;\n]"):
        by_commas, by_any = _listed(piece, ","), _listed(piece, r"[,/|+&]| and ")
        if ability_id(piece, rules):
            names.append(piece)
        elif all(ability_id(part, rules) for part in by_any):
            names += by_any
        else:
            names += by_commas if any(ability_id(part, rules) for part in by_commas) else [piece]
    return tuple(names)


def _yes_or_no(field: str, value: object) -> bool:
    text = str(value).strip().lower()
    if text not in _YES_OR_NO:
        raise WitlessError(f"{field} must be yes or no, not {shown(value)}.")
    return bool(_YES_OR_NO[text])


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
