"""Reading and writing the text that people save, however their editor or spreadsheet encoded it."""

import csv
import io
import json
import math
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from witless.errors import WitlessError, shown
from witless.limits import MAX_BYTES, MAX_DIGITS, MAX_KEY_PARTS

FORMAT = 1

# Bytes that fit several encodings are taken as the lowest here, and then as the plainest text.
_ENCODINGS = {"utf_32": 0, "utf_16": 0, "utf_8": 0, "cp1252": 1, "utf_16_le": 2, "utf_16_be": 2}
# A string that is never closed runs to the end of its line or file, so that none is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|\'\'\'.*?(?:'{3,5}|\Z)|"(?:\\[^\n]|[^"\\\n])*"?|'[^'\n]*'?|#[^\n]*''',
    re.DOTALL,
)
_LONG_NUMBER = re.compile(rf"(?<![\w-])-?\d\w{{{MAX_DIGITS}}}")
_NEEDS_GUARD = r"(\s*[=+\-@#]|[\t\r])"


def check_size(size: int, name: str, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise WitlessError(f"{name} is larger than the limit of {limit // 1_000_000} MB.")


def decode(data: bytes, name: str, limit: int = MAX_BYTES) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with every line ending as LF."""
    # In the browser this import fetches the library, so it waits until a file is opened.
    from charset_normalizer import from_bytes

    check_size(len(data), name, limit)
    # No threshold: a made-up name can look like noise, and must not get its file refused.
    found = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=math.inf, preemptive_behaviour=False)
    readings = [reading for reading in found if "\0" not in str(reading)]
    if not readings:
        raise WitlessError(f"{name} is not a text file. Save it as UTF-8 text.")
    text = str(min(readings, key=lambda reading: (_ENCODINGS[reading.encoding], len(reading.output()))))
    return re.sub(r"(?<!\r)\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))


def read_bytes(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise WitlessError(f"Cannot read {path}: {error.strerror}.") from None
    check_size(len(data), str(path), limit)
    return data


def read_text(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> str:
    return decode(read_bytes(path, limit), str(path), limit)


def save_new(path: str | os.PathLike[str], text: str) -> None:
    """Write a file that does not exist yet. After a full disk or Ctrl-C, no part of it is left."""
    try:
        file = Path(path).open("x", encoding="utf-8", newline="")  # noqa: SIM115
        try:
            with file:
                file.write(text)
        except BaseException:
            Path(path).unlink(missing_ok=True)
            raise
    except FileExistsError:
        raise WitlessError(f"{path} already exists. Choose another name.") from None
    except OSError as error:
        raise WitlessError(f"Cannot write {path}: {error.strerror}.") from None


def slug(text: str) -> str:
    """A name as an id: `Heavy Ranged` and `heavy_ranged` are both `heavy-ranged`."""
    return re.sub(r"[\W_]+", "-", unicodedata.normalize("NFKC", text).casefold()).strip("-")


def check_format(data: Mapping[str, Any], name: str, newest: int = FORMAT) -> None:
    """Refuse a file from a later release. A file that names no format is format 1."""
    version = next((value for key, value in data.items() if slug(key) == "format"), FORMAT)
    if not re.fullmatch(r"[1-9][0-9]{0,5}(\.0)?", str(version).strip()):
        raise WitlessError(f"{name} gives its format as {shown(version)}, which is not a version number.")
    if float(version) > newest:
        raise WitlessError(
            f"{name} is in format {version}, from a newer Witless; this one reads up to format {newest}."
        )


def _check_toml_limits(text: str, name: str) -> None:
    """Refuse the keys and numbers that would take the parser seconds and gigabytes."""
    bare = _STRING_OR_COMMENT.sub(lambda found: "s" + "\n" * found[0].count("\n"), text)
    for number, line in enumerate(bare.split("\n"), 1):
        if any(key.count(".") >= MAX_KEY_PARTS for key in re.findall(r"[\w\s.-]+", line)):
            raise WitlessError(
                f"{name}, line {number}: a key has more than the limit of {MAX_KEY_PARTS} dotted parts."
            )
        if _LONG_NUMBER.search(line):
            raise WitlessError(
                f"{name}, line {number}: a number has more than the limit of {MAX_DIGITS} digits."
            )


def parse_toml(text: str, name: str) -> dict[str, Any]:
    check_size(len(text), name)
    _check_toml_limits(text, name)
    try:
        data = tomllib.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, tomllib.TOMLDecodeError) else "it is too deep or too long"
        place = re.search(r"at line (\d+)", str(cause))
        line = f" That line is {shown(text.split(chr(10))[int(place[1]) - 1].strip())}." if place else ""
        raise WitlessError(f"{name} is not valid TOML: {cause}.{line}") from None
    check_format(data, name)
    return data


def parse_json(text: str, name: str, newest: int = FORMAT, limit: int = MAX_BYTES) -> dict[str, Any]:
    """The JSON object in a file that the product wrote."""
    check_size(len(text), name, limit)
    try:
        data = json.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise WitlessError(f"{name} is damaged, or is not a file that Witless saved.")
    check_format(data, name, newest)
    return data


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """A header and its rows as CSV, with a `format` column added.

    An apostrophe guards text that a spreadsheet would run as a formula, or a roster skip as a note.
    """

    def guarded(cell: object) -> object:
        risky = isinstance(cell, str) and re.match(f"'*{_NEEDS_GUARD}", cell)
        return f"'{cell}" if risky else cell

    out = io.StringIO()
    csv.writer(out).writerows([*map(guarded, row), FORMAT if n else "format"] for n, row in enumerate(rows))
    return out.getvalue()


def unguarded(cell: str) -> str:
    """A cell as it was before `csv_text` guarded it."""
    return cell[1:] if re.match(f"'+{_NEEDS_GUARD}", cell) else cell
