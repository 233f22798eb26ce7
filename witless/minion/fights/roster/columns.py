"""A table's columns matched to a fighter's fields, and its records as rows of fighters."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from witless.errors import WitlessError, shown
from witless.files import FORMAT, check_format, slug, unescape_cell
from witless.limits import MAX_COLUMNS, MAX_FIGHTERS
from witless.minion.fights.roster.cells import SPREADSHEET_ERROR, Row, is_blank, read_cell, too_many_rows
from witless.minion.fights.roster.headings import (
    FIELDS,
    OWN_COLUMNS,
    REQUIRED,
    field_named,
    field_near,
    is_core,
    missing_fields,
)
from witless.minion.fights.roster.model import OPTIONAL_POOLS, RANGES
from witless.minion.fights.roster.tables import Record, Table, column_letters
from witless.minion.gear import find_weapon
from witless.rules import Rules

# A sheet may have long had columns of its own under these names, holding whatever its maker liked.
_OFTEN_FREE_TEXT = (*OPTIONAL_POOLS, "other_weapons")


class TableReader:
    """Reads `rows` from a table. `faults` stop the roster from loading, and `remarks` do not."""

    def __init__(self, table: Table, rules: Rules) -> None:
        self.table, self.rules = table, rules
        used = {column for record in (table.header, *table.records) for column in record.cells}
        if len(used) > MAX_COLUMNS:
            raise WitlessError(f"{table.name} has more than the limit of {MAX_COLUMNS} columns.")
        self.headings = {column: unescape_cell(text) for column, text in table.header.cells.items()}
        self.faults: list[str] = []
        self.remarks = list(table.remarks)
        self.columns: dict[str, int] = {}
        self._why_unread: dict[int, str] = {}
        self.records = self._fighters_records()
        if len(self.records) > MAX_FIGHTERS:
            raise too_many_rows(table.name)
        self._match_columns()
        self._own = self._own_columns()

    def rows(self) -> Iterator[Row]:
        versions = [column for column, heading in self.headings.items() if slug(heading) == "format"]
        for record in self.records:
            place = f"{self.table.name}, row {record.number}"
            if fault := self._shape_fault(record):
                self.faults.append(f"{place}, {fault}")
                yield Row(place, {})
                continue
            for column in versions:
                check_format({"format": record.cells.get(column, FORMAT)}, self.table.name)
            cells: dict[str, tuple[str, object]] = {
                field: (f"{place}, column {column_letters(column)} ({field})", _text(record, column))
                for field, column in self.columns.items()
            }
            cells[OWN_COLUMNS] = (
                place,
                {heading: _text(record, column) for heading, column in self._own.items()},
            )
            yield Row(place, cells)

    def _fighters_records(self) -> list[Record]:
        """Return the records without comment rows and repeated headers."""
        records = [
            record for record in self.table.records if not _is_header_or_fence(record, self.table.header)
        ]
        left = min(self.headings)
        full = [record for record in records if len(record.cells) >= len(REQUIRED)]
        numbered = all(re.fullmatch(r"# ?\d+", record.cells.get(left, "")) for record in full)
        kept, skipped = [], []
        for record in records:
            column, text = next(iter(record.cells.items()))
            marked = text.startswith("#") and not SPREADSHEET_ERROR.fullmatch(text)
            if not marked or (len(record.cells) >= len(REQUIRED) and (numbered or column > left)):
                kept.append(record)
            elif len(record.cells) >= len(REQUIRED):
                skipped.append(str(record.number))
        if skipped:
            rows = (
                f"rows {', '.join(skipped)}, which start"
                if skipped[1:]
                else f"row {skipped[0]}, which starts"
            )
            self.remarks.append(f"{self.table.name}: skipped {rows} with #.")
        return kept

    def _match_columns(self) -> None:
        """Match columns to fields. Of two headings for one field the plainer wins, and a tie is a fault."""
        place, headings = f"{self.table.name}, row {self.table.header.number}", self.headings

        def plain(column: int) -> bool:
            return is_core(headings[column]) or headings[column] in FIELDS

        for column in sorted(headings, key=lambda column: not plain(column)):
            field = field_named(headings[column])
            if field is None:
                continue
            if why := self._reason_to_skip(field, column):
                self._why_unread[column] = why
            elif field not in self.columns:
                self.columns[field] = column
            elif plain(column) == plain(self.columns[field]) and (field in RANGES or field in REQUIRED):
                both = f"{column_letters(self.columns[field])} and {column_letters(column)}"
                self.faults.append(f"{place}, columns {both}: both give {field}. Keep one.")
            else:
                self._why_unread[column] = f"column {column_letters(self.columns[field])} gives {field}"
        for column, heading in headings.items():
            if not field_named(heading) and (field := field_near(heading)) and field not in self.columns:
                self.faults.append(
                    f"{place}, column {column_letters(column)}: unknown heading {shown(heading)}. "
                    f"Did you mean {field!r}? If not, give it a name less like that."
                )
        missing = missing_fields(set(self.columns), list(headings.values()))
        self.faults += [f"{place}: there is no column for {field}." for field in missing]

    def _reason_to_skip(self, field: str, column: int) -> str:
        """Return why a column whose heading names a field seems to hold something else, if it does."""
        heading = self.headings[column]
        if is_core(heading) or (heading == field and "_" in field):
            return ""
        filled = [text for record in self.records if not is_blank(field, text := _text(record, column))]
        unreadable = [text for text in filled if self._read(field, text) is None]
        if field in _OFTEN_FREE_TEXT and unreadable:
            return f"{shown(unreadable[0])} is not {'a weapon' if field == 'other_weapons' else 'a pool'}"
        if not filled:
            return ""
        if field in ("wounds_taken", "damage_dice") and not any(re.search(r"\d", text) for text in filled):
            return "it holds no numbers"
        if field == "count" and _is_row_numbering(filled, leftmost=column == min(self.headings)):
            return "it seems to number the rows; head it count if it says how many"
        if slug(heading) == "damage-dice" and all(self._repeats_weapon(r, column) for r in self.records):
            return "it repeats the weapons' own dice; head it damage_dice if they are extra"
        return ""

    def _repeats_weapon(self, record: Record, column: int) -> bool:
        weapon = self._read("weapon", _text(record, self.columns.get("weapon", column)))
        dice = self._read("damage_dice", _text(record, column))
        return not isinstance(dice, int) or (
            bool(weapon) and dice >= find_weapon(str(weapon), self.rules).dice
        )

    def _read(self, field: str, text: str) -> object:
        try:
            return read_cell(field, text, self.rules)
        except WitlessError:
            return None

    def _own_columns(self) -> dict[str, int]:
        """Return the columns that no field reads, by a heading that tells each from the others."""
        filled = {column for record in self.records for column in record.cells if column < max(self.headings)}
        own: dict[str, int] = {}
        named = []
        for column in sorted((filled | set(self.headings)) - set(self.columns.values())):
            heading = self.headings.get(column, "")
            if slug(heading) == "format":
                continue
            taken = heading in own or heading in FIELDS or not heading
            own[f"{heading} in column {column_letters(column)}".strip() if taken else heading] = column
            why = self._why_unread.get(column) or self._guess(heading)
            named.append(
                f"{column_letters(column)} {shown(heading) if heading else 'with no heading'}"
                + (f" ({why})" if why else "")
            )
        if named:
            self.remarks.append(
                f"{self.table.name}: did not read column{'s' * (len(named) > 1)} {', '.join(named)}."
            )
        return own

    def _guess(self, heading: str) -> str:
        absent = [field for field in FIELDS if field not in (*self.columns, "players_side")]
        nearest = get_close_matches(heading[:40].lower(), absent, n=1, cutoff=0.65)
        return f"did you mean {nearest[0]}?" if nearest else ""

    def _shape_fault(self, record: Record) -> str:
        if beyond := [column for column in record.cells if column > max(self.headings)]:
            return (
                f"column {column_letters(beyond[0])}: {shown(record.cells[beyond[0]])} has no heading. "
                "If a name holds the separator, put the name in double quotes."
            )
        if len(record.cells) == 1:
            ((column, text),) = record.cells.items()
            return (
                f"column {column_letters(column)}: {shown(text)} stands alone. "
                "Fill in the row, or start it with # if it is a note."
            )
        return ""


def _is_header_or_fence(record: Record, header: Record) -> bool:
    """Say whether a record repeats the header, or is the fence round a table pasted from a chat."""
    return record.cells == header.cells or record.cells == {0: "```"}


def _text(record: Record, column: int) -> str:
    return unescape_cell(record.cells.get(column, ""))


def _is_row_numbering(cells: list[str], *, leftmost: bool) -> bool:
    counting = [cell.lstrip("# ").rstrip(".") for cell in cells] == [str(n) for n in range(1, len(cells) + 1)]
    return counting and len(cells) >= (2 if leftmost else 3)
