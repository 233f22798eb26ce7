"""The cells of an .xlsx workbook, as the text that its sheets show."""

import io
import re
import warnings
import zipfile
from typing import Any, NamedTuple

from witless.errors import WitlessError
from witless.limits import MAX_MERGED_CELLS, MAX_WORKBOOK_BYTES

SAVE_AS = "Save it as .xlsx or CSV."
# Stands for a formula whose result the workbook does not hold, as when a program wrote it.
NO_RESULT = "#NO-RESULT!"


class Worksheet(NamedTuple):
    """The filled cells of each row. Rows are numbered from 1, and columns from 0."""

    title: str
    rows: dict[int, dict[int, str]]
    hidden_rows: frozenset[int]


def read_workbook(data: bytes, name: str) -> list[Worksheet]:
    """The sheets, with the one that was open when it was saved first. Merged cells each hold the value."""
    # In the browser this import fetches the library, so it waits until a workbook is opened.
    from openpyxl import load_workbook

    try:
        _check_contents(data, name)
        # It warns of each feature that it would lose on saving, and nothing is saved here.
        with warnings.catch_warnings(action="ignore"):
            written, results = (load_workbook(io.BytesIO(data), data_only=only) for only in (False, True))
    except WitlessError:
        raise
    except Exception:  # A damaged workbook fails in the zip, XML or cell reader, each in its own way.
        raise WitlessError(f"{name} is damaged, or is not an .xlsx workbook. {SAVE_AS}") from None
    sheets = sorted(results.worksheets, key=lambda sheet: sheet is not results.active)
    return [_worksheet(sheet, written[sheet.title]) for sheet in sheets]


def _check_contents(data: bytes, name: str) -> None:
    from openpyxl.worksheet.cell_range import CellRange

    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        if "content.xml" in parts.namelist():
            raise WitlessError(f"{name} is an OpenDocument file, which Witless cannot read. {SAVE_AS}")
        if sum(part.file_size for part in parts.infolist()) > MAX_WORKBOOK_BYTES:
            raise WitlessError(f"{name} unpacks to more than the limit of {MAX_WORKBOOK_BYTES // 10**6} MB.")
        xml = b"".join(map(parts.read, parts.namelist()))
    merged = (CellRange(ref.decode()).size for ref in re.findall(rb'mergeCell ref="([A-Z0-9:]+)"', xml))
    if sum(size["rows"] * size["columns"] for size in merged) > MAX_MERGED_CELLS:
        raise WitlessError(f"{name} has more than the limit of {MAX_MERGED_CELLS:,} merged cells.")


def _worksheet(sheet: Any, written: Any) -> Worksheet:
    rows: dict[int, dict[int, str]] = {}
    # The public iterators make every cell up to the farthest one that is formatted, which can be billions.
    for (row, column), cell in sheet._cells.items():
        if cell.value is not None:
            rows.setdefault(row, {})[column - 1] = _shown(cell.value)
        elif written.cell(row, column).data_type == "f" and cell.data_type == "n":
            rows.setdefault(row, {})[column - 1] = NO_RESULT
    for merged in sheet.merged_cells.ranges:
        # Only downwards: a merge across is a title, or one wide cell.
        if text := rows.get(merged.min_row, {}).get(merged.min_col - 1):
            for row in range(merged.min_row + 1, merged.max_row + 1):
                if row in rows:
                    rows[row][merged.min_col - 1] = text
    hidden = frozenset(number for number, row in sheet.row_dimensions.items() if row.hidden)
    return Worksheet(sheet.title, dict(sorted(rows.items())), hidden)


def _shown(value: object) -> str:
    return f"{value:.12g}" if isinstance(value, float) else str(value)
