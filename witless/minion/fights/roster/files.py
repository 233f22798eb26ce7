"""Rosters as CSV or TOML files. Reading finds every fault in one pass, and says where each is."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, astuple
from typing import Any, NamedTuple

from witless.errors import FileError, WitlessError, shown, suggestion
from witless.files import FORMAT, check_format, check_size, csv_text, parse_toml, read_text, slug, unguarded
from witless.limits import MAX_FIGHTERS
from witless.minion.fights.roster.cells import FIELDS, REQUIRED, field_named, field_near, is_blank, read_cell
from witless.minion.fights.roster.model import Fighter, Roster
from witless.rules import Rules, load_rules
from witless.rules.house import toml_value

_DELIMITERS = ",;\t|"
_TOML = re.compile(r"^\s*(\[+\s*[\"']?fighters?[\"']?\s*\]|fighters?\s*=\s*\[)", re.I | re.M)
_FREE_KEYS = ("title", "note", "notes")


class Row(NamedTuple):
    """One fighter as written: where it is, and the place and value of each field given."""

    place: str
    cells: dict[str, tuple[str, object]]


def load_roster(path: str | os.PathLike[str], rules: Rules | None = None) -> Roster:
    """The roster in a CSV or TOML file."""
    return parse_roster(read_text(path), rules, str(path))


def parse_roster(text: str, rules: Rules | None = None, name: str = "The roster") -> Roster:
    """The roster in CSV or TOML text. The error lists every fault."""
    check_size(len(text), name)
    text, rules = text.lstrip("\ufeff"), rules or load_rules()
    faults: list[str] = []
    fighters = []
    is_toml = _TOML.search(text) or name.lower().endswith(".toml")
    for number, row in enumerate((_toml_rows if is_toml else _csv_rows)(text, name, faults)):
        if number == MAX_FIGHTERS:
            raise FileError([f"{name} has more rows than the limit of {MAX_FIGHTERS} fighters a roster."])
        if fighter := _fighter(row, rules, faults):
            fighters.append(fighter)
    if faults:
        raise FileError(faults)
    try:
        return Roster(fighters)
    except WitlessError as error:
        raise FileError([f"{name}: {error}"]) from None


def roster_faults(text: str, rules: Rules | None = None, name: str = "The roster") -> list[str]:
    """Everything wrong with a roster's text; nothing if it can be used."""
    try:
        parse_roster(text, rules, name)
    except WitlessError as error:
        return list(error.faults) if isinstance(error, FileError) else [str(error)]
    return []


def roster_csv(roster: Roster) -> str:
    return csv_text([FIELDS, *map(astuple, roster)])


def roster_toml(roster: Roster) -> str:
    tables = (
        "[[fighter]]\n" + "".join(f"{key} = {toml_value(value)}\n" for key, value in asdict(fighter).items())
        for fighter in roster
    )
    return "\n".join((f"format = {FORMAT}\n", *tables))


def _fighter(row: Row, rules: Rules, faults: list[str]) -> Fighter | None:
    values: dict[str, Any] = {}
    for field, (place, value) in row.cells.items():
        if not is_blank(field, value):
            try:
                values[field] = read_cell(field, value, rules)
            except WitlessError as error:
                faults.append(f"{place}: {error}")
        elif field in REQUIRED:
            faults.append(f"{place}: {field} is empty, and every fighter needs it.")
    return Fighter(**values) if all(field in values for field in REQUIRED) else None


def _toml_rows(text: str, name: str, faults: list[str]) -> Iterator[Row]:
    tables: list[object] = []
    for key, value in parse_toml(text, name).items():
        if slug(key) in ("fighter", "fighters"):
            tables += value if isinstance(value, list) else [value]
        elif slug(key) not in ("format", *_FREE_KEYS):
            faults.append(f"{name}: unknown key {shown(key)}. A roster is a list of [[fighter]] tables.")
    lines = [n for n, line in enumerate(text.split("\n"), 1) if _TOML.match(line)]
    for number, table in enumerate(tables, 1):
        line = f" (line {lines[number - 1]})" if len(lines) == len(tables) else ""
        row = Row(f"{name}, fighter {number}{line}", {})
        if not isinstance(table, dict):
            faults.append(f"{row.place}: a fighter must be a [[fighter]] table, not {shown(table)}.")
            continue
        for key, value in table.items():
            field = field_named(key)
            if field in row.cells:
                faults.append(f"{row.place}: {field} is given twice. Keep one.")
            elif field:
                row.cells[field] = f"{row.place}, key {key}", value
            elif slug(key) not in _FREE_KEYS:
                faults.append(f"{row.place}: unknown key {shown(key)}. {suggestion(key, FIELDS)}")
        if missing := _missing(row.cells, table):
            faults.append(f"{row.place}: every fighter needs {', '.join(missing)}.")
        yield row


def _missing(found: Iterable[str], headings: Iterable[str]) -> list[str]:
    """The required fields that are absent, but for those already reported as misspelt."""
    seen = {*found, *map(field_near, headings)}
    return [field for field in REQUIRED if field not in seen]


def _csv_rows(text: str, name: str, faults: list[str]) -> Iterator[Row]:
    records, top = _table(text, name)
    header = records[top]
    columns = _columns(header, f"{name}, row {top + 1}", faults)
    if text.count('"') % 2 and records[-1] and "\n" in records[-1][-1].strip():
        place = f"{name}, row {len(records)}, column {_letters(len(records[-1]) - 1)}"
        raise WitlessError(f"{place}: a double quote is never closed, which hides the rows below it.")
    versions = [index for index, heading in enumerate(header) if slug(heading) == "format"]
    for number, record in enumerate(records[top + 1 :], top + 2):
        filled = [cell.strip() for cell in record if cell.strip()]
        if not filled or record == header or (len(filled) < len(REQUIRED) and filled[0].startswith("#")):
            continue
        place = f"{name}, row {number}"
        cells = [unguarded(cell.strip()) for cell in record] + [""] * (len(header) - len(record))
        stray = next((index for index in range(len(header), len(cells)) if cells[index]), None)
        if stray is not None:
            faults.append(
                f"{place}, column {_letters(stray)}: {shown(cells[stray])} has no heading. "
                "If a name holds the separator, put the name in double quotes."
            )
            yield Row(place, {})
        elif len(filled) == 1:
            faults.append(
                f"{place}, column {_letters([bool(cell) for cell in cells].index(True))}: "
                f"{shown(filled[0])} stands alone. Fill in the row, or start it with # if it is a note."
            )
            yield Row(place, {})
        else:
            for index in versions:
                check_format({"format": cells[index] or FORMAT}, name)
            yield Row(
                place, {f: (f"{place}, column {_letters(i)} ({f})", cells[i]) for f, i in columns.items()}
            )


def _table(text: str, name: str) -> tuple[list[list[str]], int]:
    """The records under the separator that gives the best header, and that header's index."""
    best: tuple[int, list[list[str]], int] = (0, [], 0)
    for delimiter in _DELIMITERS:
        source = io.StringIO(text, newline=None)
        try:
            records = list(csv.reader(source, delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            continue
        for index, record in enumerate(records[:MAX_FIGHTERS]):
            known = len({field_named(cell[:40]) for cell in record[:MAX_FIGHTERS]} - {None})
            if known > best[0]:
                best = known, records, index
            if known >= len(REQUIRED):
                break
    if best[0] < 2:
        raise WitlessError(
            f"{name} has no header row. A roster is CSV with the columns {', '.join(REQUIRED)}, "
            "or TOML with [[fighter]] tables."
        )
    return best[1], best[2]


def _columns(header: list[str], place: str, faults: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(header):
        if field := field_named(heading):
            if field in columns:
                both = f"{_letters(columns[field])} and {_letters(index)}"
                faults.append(f"{place}, columns {both}: both give {field}. Keep one.")
            columns.setdefault(field, index)
    # Other columns are the GM's own, unless one looks like a field that would otherwise go unread.
    for index, heading in enumerate(header):
        if not field_named(heading) and (field := field_near(heading)) and field not in columns:
            faults.append(
                f"{place}, column {_letters(index)}: unknown heading {shown(heading)}. "
                f"Did you mean {field!r}? If not, give it a name less like that."
            )
    faults += [f"{place}: there is no column for {field}." for field in _missing(columns, header)]
    return columns


def _letters(index: int) -> str:
    """A column as a spreadsheet names it."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
