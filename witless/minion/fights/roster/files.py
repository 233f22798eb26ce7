"""Rosters as CSV, TOML or .xlsx files. Reading finds every fault in one pass, and says where each is."""

import logging
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from witless.errors import FileError, WitlessError, printable, shown, suggestion
from witless.files import FORMAT, check_size, csv_text, decode, parse_toml, read_bytes, slug
from witless.files.kinds import is_workbook, named_form, text_form, toml_fault
from witless.files.spreadsheets import BYTE_ORDER_MARK
from witless.limits import MAX_FIGHTERS
from witless.minion.abilities import unknown_abilities
from witless.minion.fights.roster.cells import Row, is_blank, read_cell, too_many_rows, written_cell
from witless.minion.fights.roster.columns import TableReader
from witless.minion.fights.roster.headings import FIELDS, OWN_COLUMNS, REQUIRED, field_named, missing_fields
from witless.minion.fights.roster.model import Fighter, Roster, check_headcount, marked_sides
from witless.minion.fights.roster.tables import NoHeaderError, Table, csv_table, workbook_table
from witless.rules import Rules
from witless.rules.house import toml_value
from witless.rules.in_force import book_rules
from witless.words import listed

# With logging left as it is, a warning goes to standard error.
log = logging.getLogger(__name__)

FIGHTER_KEYS = ("fighter", "fighters")
_FIGHTER_TABLE = re.compile(r"\s*\[+\s*[\"']?fighters?[\"']?\s*\]", re.IGNORECASE)
_FREE_KEYS = ("title", "note", "notes")
_ALWAYS_WRITTEN = ("count", "rank", "gambits", "fast", "drama")


class RosterSheet(NamedTuple):
    """The fighters in a file, who may all be on one side, and a sentence on each thing that went unread."""

    name: str
    fighters: tuple[Fighter, ...]
    remarks: tuple[str, ...]

    def roster(self) -> Roster:
        """Return the fighters as a fight, which needs two sides."""
        try:
            return Roster(self.fighters)
        except WitlessError as error:
            raise FileError([f"{self.name}: {error}", *self.remarks]) from None


def load_roster(path: str | os.PathLike[str], rules: Rules | None = None) -> Roster:
    """Load the roster in a CSV, TOML or .xlsx file. Log a warning for anything that is not read."""
    return _roster_with_warnings(read_sheet(read_bytes(path), rules, str(path)))


def parse_roster(text: str, rules: Rules | None = None, name: str = "The roster") -> Roster:
    """Parse a roster's CSV or TOML text. The error lists every fault, and what is not read is logged."""
    return _roster_with_warnings(read_sheet(text, rules, name))


def roster_faults(text: str, rules: Rules | None = None, name: str = "The roster") -> list[str]:
    """List everything that is wrong with a roster's text."""
    try:
        read_sheet(text, rules, name).roster()
    except WitlessError as error:
        return list(error.faults) if isinstance(error, FileError) else [str(error)]
    return []


def read_sheet(data: bytes | str, rules: Rules | None = None, name: str = "The roster") -> RosterSheet:
    """Read the fighters in CSV or TOML text, or in the bytes of a CSV, TOML or .xlsx file."""
    check_size(len(data), name)
    rules = rules or book_rules()
    if not isinstance(data, str) and is_workbook(data, name):
        return _from_table(workbook_table(data, name), rules, name)
    text = (data if isinstance(data, str) else decode(data, name)).lstrip("\ufeff")
    form = text_form(text, name)
    if form == "json":
        raise WitlessError(f"{name} is JSON, as a saved fight is. A roster is CSV, TOML or .xlsx.")
    if form == "toml":
        faults: list[str] = []
        return _collect_fighters(name, _toml_rows(text, name, faults), rules, faults, [])
    try:
        return _from_table(csv_table(text, name), rules, name)
    except NoHeaderError as error:
        if named_form(name):
            raise
        raise FileError([str(error), toml_fault(text, name)]) from None


def roster_csv(roster: Iterable[Fighter]) -> str:
    """Return the fighters as CSV: every field, then any extra columns that they were loaded with."""
    fighters = list(roster)
    own = list(dict.fromkeys(heading for fighter in fighters for heading, _ in fighter.own_columns))
    rows = (
        [
            *(written_cell(getattr(fighter, field)) for field in FIELDS),
            *map(dict(fighter.own_columns).get, own),
        ]
        for fighter in fighters
    )
    return csv_text([[*FIELDS, *own], *rows]).removeprefix(BYTE_ORDER_MARK)


def roster_toml(roster: Iterable[Fighter]) -> str:
    return "\n".join((f"format = {FORMAT}\n", *map(_toml_table, roster)))


def check_file_size(fighters: Sequence[Fighter]) -> None:
    """Refuse fighters whose notes would make a saved roster too large to load again."""
    # TOML is the longer of the two forms.
    check_size(len(roster_toml(fighters).encode()), "With all its notes, this list of fighters")


def _toml_table(fighter: Fighter) -> str:
    given = fighter.to_data()
    values = {name: getattr(fighter, name) for name in FIELDS if name in given or name in _ALWAYS_WRITTEN}
    if fighter.own_columns:
        values[OWN_COLUMNS] = dict(fighter.own_columns)
    return "[[fighter]]\n" + "".join(f"{key} = {toml_value(value)}\n" for key, value in values.items())


def _roster_with_warnings(sheet: RosterSheet) -> Roster:
    roster = sheet.roster()
    for remark in sheet.remarks:
        log.warning("%s", printable(remark))
    return roster


def _from_table(table: Table, rules: Rules, name: str) -> RosterSheet:
    reader = TableReader(table, rules)
    return _collect_fighters(name, reader.rows(), rules, reader.faults, reader.remarks)


def _collect_fighters(
    name: str, rows: Iterator[Row], rules: Rules, faults: list[str], remarks: list[str]
) -> RosterSheet:
    fighters = []
    for row in rows:
        if fighter := _fighter(row, rules, faults):
            fighters.append(fighter)
    if faults:
        raise FileError(faults)
    if not fighters:
        raise FileError([f"{name} has no fighters.", *remarks])
    try:
        check_headcount(sum(fighter.count for fighter in fighters))
    except WitlessError as error:
        raise FileError([f"{name}: {error}"]) from None
    if len(marked := marked_sides(fighters)) > 1:
        raise FileError(
            [f"{name}: players_side marks {listed(list(map(shown, marked)))}. Mark only one side."]
        )
    if idle := dict.fromkeys(
        each for f in fighters for each in unknown_abilities(f.abilities + f.powers_off, rules)
    ):
        remarks.append(
            f"{name}: not among the rules' abilities, so kept as a note with no effect: "
            f"{', '.join(map(shown, idle))}."
        )
    return RosterSheet(name, tuple(fighters), tuple(remarks))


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
    if not all(field in values for field in REQUIRED):
        return None
    try:
        fighter = Fighter(**values)
        fighter.check_pools(rules)
    except WitlessError as error:
        faults.append(f"{row.place}: {error}")
        return None
    return fighter


def _toml_rows(text: str, name: str, faults: list[str]) -> Iterator[Row]:
    tables: list[object] = []
    for key, value in parse_toml(text, name).items():
        if slug(key) in FIGHTER_KEYS:
            tables += value if isinstance(value, list) else [value]
        elif slug(key) not in ("format", *_FREE_KEYS):
            faults.append(f"{name}: unknown key {shown(key)}. A roster is a list of [[fighter]] tables.")
    if len(tables) > MAX_FIGHTERS:
        raise too_many_rows(name)
    lines = [n for n, line in enumerate(text.split("\n"), 1) if _FIGHTER_TABLE.match(line)]
    for number, table in enumerate(tables, 1):
        line = f" (line {lines[number - 1]})" if len(lines) == len(tables) else ""
        row = Row(f"{name}, fighter {number}{line}", {})
        if not isinstance(table, dict):
            faults.append(f"{row.place}: a fighter must be a [[fighter]] table, not {shown(table)}.")
            continue
        notes: list[object] = []
        for key, value in table.items():
            field = OWN_COLUMNS if key == OWN_COLUMNS else field_named(key)
            if field == "notes" or slug(key) == "title":
                notes += value if isinstance(value, list) else [value]
            elif field in row.cells:
                faults.append(f"{row.place}: {field} is given twice. Keep one.")
            elif field:
                row.cells[field] = f"{row.place}, key {key}", value
            else:
                faults.append(f"{row.place}: unknown key {shown(key)}. {suggestion(key, FIELDS)}")
        row.cells["notes"] = row.place, notes
        if missing := missing_fields(set(row.cells), list(table)):
            faults.append(f"{row.place}: every fighter needs {', '.join(missing)}.")
        yield row
