"""Telling CSV, JSON, TOML and workbooks apart: by extension, or else by which parser accepts the file."""

import json
from pathlib import PurePath
from typing import Any, Literal

from witless.errors import WitlessError
from witless.files.parsing import parse_toml, slug
from witless.files.text import collect_warnings, decode
from witless.files.workbooks import SAVE_AS
from witless.limits import MAX_BYTES, MAX_REPLAY_BYTES

Form = Literal["csv", "json", "toml"]

_FORMS: dict[str, Form] = {".csv": "csv", ".tsv": "csv", ".json": "json", ".toml": "toml"}
_WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_SPREADSHEETS = (".ods", ".fods", ".xls", ".xlsb", ".numbers")
_ZIP = b"PK\x03\x04"


def named_form(name: str) -> Form | None:
    return _FORMS.get(PurePath(name).suffix.lower())


def size_limit(name: str) -> int:
    """Return the size limit for a file of this name. Only a replay may be larger than usual."""
    return MAX_BYTES if named_form(name) in ("csv", "toml") else MAX_REPLAY_BYTES


def is_workbook(data: bytes, name: str) -> bool:
    """Say whether this is an .xlsx file. Refuse a spreadsheet in another program's format."""
    extension = PurePath(name).suffix.lower()
    if extension in _OTHER_SPREADSHEETS:
        raise WitlessError(f"{name} is a kind of spreadsheet that Witless cannot read. {SAVE_AS}")
    return extension in _WORKBOOKS or data.startswith(_ZIP)


def toml_fault(text: str, name: str) -> str:
    """Return the reason why the text is not TOML, or an empty string if it is."""
    try:
        parse_toml(text, name)
    except WitlessError as error:
        return str(error)
    return ""


def text_form(text: str, name: str) -> Form:
    """Return the form of a text file. Text that is neither JSON nor TOML counts as CSV."""
    if form := named_form(name):
        return form
    try:
        if isinstance(json.loads(text), dict):
            return "json"
    except (ValueError, RecursionError):
        pass
    return "csv" if toml_fault(text, name) else "toml"


def inspect_file(data: bytes, name: str) -> tuple[Form | Literal["xlsx"], dict[str, Any]]:
    """Return a file's form and, for TOML, its top-level values by id, which tell what it is for."""
    if is_workbook(data, name):
        return "xlsx", {}
    # Whoever goes on to read the file gives the warning.
    with collect_warnings():
        text = decode(data, name, size_limit(name))
    form = text_form(text, name)
    return form, {slug(k): value for k, value in parse_toml(text, name).items()} if form == "toml" else {}
