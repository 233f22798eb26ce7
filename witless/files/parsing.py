"""Parsing TOML and JSON, within limits on their size and their format number."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from typing import Any

from witless.errors import WitlessError, shown
from witless.files.text import check_size
from witless.limits import MAX_BYTES, MAX_DIGITS, MAX_KEY_PARTS

FORMAT = 1

# A string that is never closed runs to the end of its line or file, so that none is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|\'\'\'.*?(?:'{3,5}|\Z)|"(?:\\[^\n]|[^"\\\n])*"?|'[^'\n]*'?|#[^\n]*''',
    re.DOTALL,
)
_LONG_NUMBER = re.compile(rf"(?<![\w-])-?\d\w{{{MAX_DIGITS}}}")
_TYPO = re.compile(
    rf"(?s:{_STRING_OR_COMMENT.pattern})|=[ \t\xa0]*"
    r"(?P<bare>\d+\+|(?!true|false)(?i:true|false|none|yes|no|on|off)|“[^“”\n]*”)(?=[ \t\xa0]*(?:[,}#\n]|$))"
    r"|(?P<blank>\xa0|^```\w*$)",
    re.MULTILINE,
)


def slug(text: str) -> str:
    """Turn a name into an id: `Heavy Ranged` and `heavy_ranged` are both `heavy-ranged`."""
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


def _repair_typo(found: re.Match[str]) -> str:
    if found["blank"]:
        return " "
    return f'= "{found["bare"].strip("“”")}"' if found["bare"] else found[0]


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """Parse TOML, forgiving a bare `7+`, `True` or `none`, curly quotes, and a pasted code fence."""
    check_size(len(text), name)
    text = _TYPO.sub(_repair_typo, text)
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
    """Parse a JSON object that Witless wrote, in a format up to `newest`."""
    check_size(len(text), name, limit)
    try:
        data = json.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise WitlessError(f"{name} is damaged, or is not a file that Witless saved.")
    check_format(data, name, newest)
    return data
