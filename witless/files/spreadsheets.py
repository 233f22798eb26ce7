"""Writing CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable

from witless.files.parsing import FORMAT

# Without it, Excel reads UTF-8 in the local code page.
BYTE_ORDER_MARK = "\ufeff"
_NEEDS_ESCAPE = r"(\s*[=+\-@#]|[\t\r])"


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Return a header and its rows as a CSV file's text, with a byte-order mark and a `format` column.

    Text gets a leading apostrophe if a spreadsheet would run it as a formula, or if it starts with `#`.
    """

    def escape(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and re.match(f"'*{_NEEDS_ESCAPE}", cell) else cell

    out = io.StringIO()
    csv.writer(out).writerows([*map(escape, row), FORMAT if n else "format"] for n, row in enumerate(rows))
    return BYTE_ORDER_MARK + out.getvalue()


def unescape_cell(cell: str) -> str:
    """Remove the apostrophe that `csv_text` put before a cell."""
    return cell[1:] if re.match(f"'+{_NEEDS_ESCAPE}", cell) else cell
