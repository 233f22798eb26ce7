"""What form a file is in: by its extension where that is a known one, or else by which parser accepts it."""

import json
from pathlib import PurePath
from typing import Literal

from witless.errors import WitlessError
from witless.files import decode, parse_toml, slug
from witless.limits import MAX_BYTES, MAX_REPLAY_BYTES
from witless.rules.source import mended
from witless.workbooks import SAVE_AS

Form = Literal["csv", "json", "toml"]
Kind = Literal["json", "lesson", "roster", "rules"]

FIGHTER_KEYS = ("fighter", "fighters")

_FORMS: dict[str, Form] = {".csv": "csv", ".tsv": "csv", ".json": "json", ".toml": "toml"}
_WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_SPREADSHEETS = (".ods", ".fods", ".xls", ".xlsb", ".numbers")
_ZIP = b"PK\x03\x04"


def named_form(name: str) -> Form | None:
    return _FORMS.get(PurePath(name).suffix.lower())


def size_limit(name: str) -> int:
    """The most that a file of this name can hold. Only a replay may be larger than usual."""
    return MAX_BYTES if named_form(name) in ("csv", "toml") else MAX_REPLAY_BYTES


def is_workbook(data: bytes, name: str) -> bool:
    """Whether this is for `read_workbook`. A spreadsheet in another program's format is refused."""
    extension = PurePath(name).suffix.lower()
    if extension in _OTHER_SPREADSHEETS:
        raise WitlessError(f"{name} is a kind of spreadsheet that Witless cannot read. {SAVE_AS}")
    return extension in _WORKBOOKS or data.startswith(_ZIP)


def toml_fault(text: str, name: str) -> str:
    """Why the text is not TOML; nothing if it is."""
    try:
        parse_toml(mended(text), name)
    except WitlessError as error:
        return str(error)
    return ""


def text_form(text: str, name: str) -> Form:
    """Any text is CSV, so that is what is left when the other parsers refuse it."""
    if form := named_form(name):
        return form
    try:
        if isinstance(json.loads(text), dict):
            return "json"
    except (ValueError, RecursionError):
        pass
    return "csv" if toml_fault(text, name) else "toml"


def file_kind(data: bytes, name: str) -> Kind:
    """Whether a file is a roster, house rules, a lesson, or JSON that the product saved."""
    if is_workbook(data, name):
        return "roster"
    text = decode(data, name, size_limit(name))
    form = text_form(text, name)
    if form == "toml":
        keys = {slug(key): value for key, value in parse_toml(mended(text), name).items()}
        if any(isinstance(keys.get(key), list) for key in ("step", "steps")):
            return "lesson"
        return "roster" if any(key in FIGHTER_KEYS for key in keys) else "rules"
    return "json" if form == "json" else "roster"
