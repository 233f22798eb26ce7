"""Reading an .xlsx workbook into the text of its cells."""

import io
import re
import warnings
import zipfile
from typing import Any, NamedTuple

from witless.errors import WitlessError
from witless.limits import MAX_MERGED_CELLS, MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES

SAVE_AS = "Save it as .xlsx or CSV."
# Stands for a formula whose result the workbook does not hold, as when a program wrote it.
NO_RESULT = "#NO-RESULT!"


class Worksheet(NamedTuple):
    """The filled cells of each row. Rows are numbered from 1, and columns from 0."""

    title: str
    rows: dict[int, dict[int, str]]
    hidden_rows: frozenset[int]


def read_workbook(data: bytes, name: str) -> list[Worksheet]:
    """Return the sheets, starting with the one that was open. Cells merged downwards each hold the value."""
    # In the browser this import fetches the library, so it waits until a workbook is opened.
    from openpyxl import load_workbook

    try:
        xml = _unpack(data, name)
        # A program that cannot calculate sets this flag, and writes 0 as the result of every formula.
        uncalculated = bool(re.search(rb'fullCalcOnLoad="(1|true)"', xml))
        # openpyxl warns of each feature that it would lose on saving, and nothing is saved here.
        with warnings.catch_warnings(action="ignore"):
            written = load_workbook(io.BytesIO(data))
            results = load_workbook(io.BytesIO(data), data_only=True, read_only=True)
            cells = _stored_cells(results, name)
        sheets = sorted(written.worksheets, key=lambda sheet: sheet is not written.active)
        return [_worksheet(sheet, cells[sheet.title], uncalculated) for sheet in sheets]
    except WitlessError:
        raise
    except Exception:  # A damaged workbook fails in the zip, XML or cell reader, each in its own way.
        raise WitlessError(f"{name} is damaged, or is not an .xlsx workbook. {SAVE_AS}") from None


def _unpack(data: bytes, name: str) -> bytes:
    """Return all the parts of a workbook, joined. Refuse one that is past a limit."""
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
    return xml


def _stored_cells(workbook: Any, name: str) -> dict[str, list[Any]]:
    """Return the cells that a read-only workbook stores, by sheet."""
    from openpyxl.cell.read_only import EMPTY_CELL

    cells: dict[str, list[Any]] = {}
    spanned = 0
    for sheet in workbook.worksheets:
        # Otherwise every row is padded to the farthest formatted cell, which can make billions.
        sheet.reset_dimensions()
        cells[sheet.title] = []
        for row in sheet.iter_rows():
            spanned += len(row) + 1
            if spanned > MAX_SHEET_CELLS:
                raise WitlessError(f"{name} spans more than the limit of {MAX_SHEET_CELLS:,} cells.")
            if row:
                cells[sheet.title] += [cell for cell in row if cell is not EMPTY_CELL]
    return cells


def _worksheet(sheet: Any, results: list[Any], uncalculated: bool) -> Worksheet:
    """Combine a sheet's formulas, merges and hidden rows with the `results` that its cells hold."""
    rows: dict[int, dict[int, str]] = {}
    for cell in results:
        is_placeholder = cell.data_type == "n" and (cell.value is None or (uncalculated and cell.value == 0))
        if is_placeholder and sheet.cell(cell.row, cell.column).data_type == "f":
            rows.setdefault(cell.row, {})[cell.column - 1] = NO_RESULT
        elif cell.value is not None:
            rows.setdefault(cell.row, {})[cell.column - 1] = _cell_text(cell.value)
    for merged in sheet.merged_cells.ranges:
        # Only downwards: a merge across is a title, or one wide cell.
        if text := rows.get(merged.min_row, {}).get(merged.min_col - 1):
            for row in range(merged.min_row + 1, merged.max_row + 1):
                if row in rows:
                    rows[row][merged.min_col - 1] = text
    hidden = frozenset(number for number, row in sheet.row_dimensions.items() if row.hidden)
    return Worksheet(sheet.title, dict(sorted(rows.items())), hidden)


def _cell_text(value: object) -> str:
    # A carriage return is stored as this escape, which openpyxl leaves in.
    return f"{value:.12g}" if isinstance(value, float) else re.sub(r"_x000D_\n?", "\n", str(value))
