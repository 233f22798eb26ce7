"""Reading and writing the text that people save, however their editor or spreadsheet encoded it."""

import codecs
import csv
import io
import json
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from witless.errors import WitlessError, shown
from witless.limits import MAX_BYTES

FORMAT = 1

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise WitlessError(f"{name} is larger than the limit of {MAX_BYTES // 1_000_000} MB.")


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if data[:200].count(0) * 4 > len(data[:200]):
        return ("utf-16-le",) if data[1:200:2].count(0) > data[:200:2].count(0) else ("utf-16-be",)
    return ("utf-8", "cp1252")


def decode(data: bytes, name: str) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with every line ending as LF."""
    check_size(len(data), name)
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    raise WitlessError(f"{name} is not a text file. Save it as UTF-8 text.")


def read_text(path: str | os.PathLike[str]) -> str:
    try:
        with Path(path).open("rb") as file:
            return decode(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise WitlessError(f"Cannot read {path}: {error.strerror}.") from None


def slug(text: str) -> str:
    """A name as an id: `Heavy Ranged` and `heavy_ranged` are both `heavy-ranged`."""
    return re.sub(r"[\W_]+", "-", unicodedata.normalize("NFKC", text).casefold()).strip("-")


def check_format(data: Mapping[str, Any], name: str) -> None:
    """Refuse a file from a later release. A file that names no format is format 1."""
    version = next((value for key, value in data.items() if slug(key) == "format"), FORMAT)
    if not re.fullmatch(r"[1-9][0-9]{0,5}(\.0)?", str(version).strip()):
        raise WitlessError(f"{name} gives its format as {shown(version)}, which is not a version number.")
    if float(version) > FORMAT:
        raise WitlessError(
            f"{name} is in format {version}, from a newer Witless; this one reads up to format {FORMAT}."
        )


def parse_toml(text: str, name: str) -> dict[str, Any]:
    check_size(len(text), name)
    try:
        data = tomllib.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, tomllib.TOMLDecodeError) else "it is too deep or too long"
        raise WitlessError(f"{name} is not valid TOML: {cause}.") from None
    check_format(data, name)
    return data


def parse_json(text: str, name: str) -> dict[str, Any]:
    """The JSON object in a file that the product wrote."""
    check_size(len(text), name)
    try:
        data = json.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise WitlessError(f"{name} is damaged, or is not a file that Witless saved.")
    check_format(data, name)
    return data


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """A header and its rows as CSV, with a `format` column added.

    Text that a spreadsheet would run as a formula is guarded by an apostrophe.
    """

    def guarded(cell: object) -> object:
        risky = isinstance(cell, str) and re.match(r"'*(\s*[=+\-@]|[\t\r])", cell)
        return f"'{cell}" if risky else cell

    out = io.StringIO()
    csv.writer(out).writerows([*map(guarded, row), FORMAT if n else "format"] for n, row in enumerate(rows))
    return out.getvalue()


def unguarded(cell: str) -> str:
    """A cell as it was before `csv_text` guarded it."""
    return cell[1:] if re.match(r"'+(\s*[=+\-@]|[\t\r])", cell) else cell
