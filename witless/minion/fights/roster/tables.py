"""Finding a roster's table in CSV text or in a workbook: its header, and the records under it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from witless.errors import FileError, WitlessError, shown
from witless.files.workbooks import read_workbook
from witless.limits import MAX_COLUMNS, MAX_FIGHTERS
from witless.minion.fights.roster.headings import POOLS, REQUIRED, field_named

_DELIMITERS = ",;\t|"
_DITTO = "〃"
# How many rows may stand above the header.
_REACH = 200


class NoHeaderError(WitlessError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} has no header row. A roster is a sheet with the columns {', '.join(REQUIRED)}, "
            "or TOML with [[fighter]] tables."
        )


class Record(NamedTuple):
    """A row's number, and the text of its filled cells by column. `lines` are what a CSV file has for it."""

    number: int
    cells: dict[int, str]
    lines: tuple[str, ...] = ()


class Table(NamedTuple):
    name: str
    header: Record
    records: list[Record]
    remarks: tuple[str, ...] = ()


def column_letters(column: int) -> str:
    """Return a column as a spreadsheet names it."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def csv_table(text: str, name: str) -> Table:
    """Parse CSV text, with whichever separator gives the best header."""
    lines = io.StringIO(text, newline=None).readlines()
    _, delimiter = max(
        ((_best_header(_records(lines, each))[0], each) for each in _DELIMITERS), key=lambda pair: pair[0]
    )
    table = _table(name, list(_records(lines, delimiter)))
    if table is None:
        raise NoHeaderError(name)
    # A bare quote as a ditto mark swallows the cells after it. Replaced, it spoils only its own.
    if dittoed := {line for _, record in _broken_by_quotes(table, delimiter) for line in record.lines}:
        lines = [_replace_dittos(line, delimiter) if line in dittoed else line for line in lines]
        table = _table(name, list(_records(lines, delimiter))) or table
    faults = [
        f"{name}, row {number}, column {column_letters(column)}: a double quote is never closed on this row, "
        "which hides the rows below it."
        for number, record in islice(_broken_by_quotes(table, delimiter), MAX_FIGHTERS)
        for column in [next((column for column, text in record.cells.items() if "\n" in text), 0)]
    ]
    if faults:
        raise FileError(faults)
    return table


def workbook_table(data: bytes, name: str) -> Table:
    """Return the table of the first sheet that holds a roster, starting with the one that was left open."""
    found = []
    for sheet in read_workbook(data, name):
        records = [Record(number, _filled(cells.items())) for number, cells in sheet.rows.items()]
        if table := _table(f"{name}, sheet {shown(sheet.title)}", [each for each in records if each.cells]):
            found.append((sheet, table))
    if not found:
        raise NoHeaderError(name)
    found.sort(key=lambda pair: _fields_named(pair[1].header) < len(REQUIRED))
    (sheet, table), *others = found
    remarks = []
    if others:
        titles = ", ".join(shown(other.title) for other, _ in others)
        remarks.append(
            f"{name}: read the sheet {shown(sheet.title)}, and not {titles}. "
            "To load another, save the workbook with that sheet open."
        )
    if hidden := [str(each.number) for each in table.records if each.number in sheet.hidden_rows]:
        remarks.append(
            f"{table.name}: hidden rows count too ({', '.join(hidden)}). Start one with # to skip it."
        )
    return table._replace(remarks=tuple(remarks))


def _filled(cells: Iterable[tuple[int, str]]) -> dict[int, str]:
    return {column: text.strip() for column, text in sorted(cells) if text.strip()}


def _records(lines: list[str], delimiter: str) -> Iterator[Record]:
    """Yield the rows that are not empty. A cell too long to parse ends them, with the remaining lines."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if filled := _filled(enumerate(cells)):
                yield Record(number, filled, tuple(lines[start : reader.line_num]))
            start = reader.line_num
    except csv.Error:
        yield Record(number + 1, {0: lines[start]}, tuple(lines[start:]))


def _fields_named(record: Record) -> int:
    return len({field_named(text) for text in islice(record.cells.values(), MAX_COLUMNS)} - {None})


def _best_header(records: Iterable[Record]) -> tuple[int, int]:
    """Return how many fields the likeliest header names, and which of the records it is."""
    best = 0, 0
    for index, record in enumerate(islice(records, _REACH)):
        if (named := _fields_named(record)) > best[0]:
            best = named, index
        if named >= len(REQUIRED):
            break
    return best


def _table(name: str, records: list[Record]) -> Table | None:
    named, top = _best_header(records)
    return Table(name, records[top], records[top + 1 :]) if named >= 2 else None


def _broken_by_quotes(table: Table, delimiter: str) -> Iterator[tuple[int, Record]]:
    """Yield each record in which ditto marks or stray quotes have joined cells, with its row's number."""
    pools = [column for column, text in table.header.cells.items() if field_named(text) in POOLS]

    def is_a_row(line: str) -> bool:
        # Quotes in pairs may hold the separator. Any that is left over is taken as plain text.
        paired = re.sub(rf'"[^"{delimiter}][^"]*"', lambda pair: pair[0][1:-1].replace(delimiter, ""), line)
        cells = dict(enumerate(paired.split(delimiter)))
        return all(re.match(r'\s*["\d]', cells.get(column, "")) for column in pools)

    lines_merged = 0
    for record in table.records:
        first, *more = record.lines
        number = record.number + lines_merged
        is_comment = first.lstrip().startswith("#")
        rows = sum(map(is_a_row, more)) + (is_a_row(first) or is_comment)
        # Two marks on one line would make one cell of whatever lies between them.
        twins = not is_comment and _replace_dittos(first, delimiter).count(_DITTO) > first.count(_DITTO) + 1
        unclosed = more and "".join(record.lines).count('"') % 2 and record is table.records[-1]
        if rows > 1 or unclosed or twins:
            lines_merged += len(more)
            yield number, record


def _replace_dittos(line: str, delimiter: str) -> str:
    cells = line.split(delimiter)
    return delimiter.join(cell.replace('"', _DITTO) if cell.strip() == '"' else cell for cell in cells)
