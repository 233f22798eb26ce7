"""The text of a rules file: finding the line of each key."""

import re
from collections.abc import Iterator

from witless.rules.reader import Key, same_name

_PART = r"""(?:"[^"\n]*"|'[^'\n]*'|[\w-]+)"""
_DOTTED = rf"{_PART}(?:\s*\.\s*{_PART})*"
_HEADER = re.compile(rf"\s*(\[\[?)\s*({_DOTTED})\s*\]")
_ASSIGNMENT = re.compile(rf"\s*({_DOTTED})\s*=")


def _parts(dotted: str) -> Key:
    return tuple(same_name(part) for part in re.findall(_PART, dotted))


def _keys(text: str) -> Iterator[tuple[Key, int]]:
    table: Key = ()
    items: dict[Key, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if header := _HEADER.match(line):
            table = _parts(header[2])
            if header[1] == "[[":
                items[table] = items.get(table, 0) + 1
                table = (*table, str(items[table]))
            yield table, number
        elif assignment := _ASSIGNMENT.match(line):
            yield (*table, *_parts(assignment[1])), number


def key_lines(text: str) -> dict[Key, int]:
    """Return the line on which each key, and each table above it, is first written."""
    lines: dict[Key, int] = {}
    for key, number in _keys(text):
        for length in range(1, len(key) + 1):
            lines.setdefault(key[:length], number)
    return lines


def line_of(key: Key, lines: dict[Key, int]) -> int | None:
    """Return the line of `key`, or of the nearest table that holds it."""
    parts = tuple(map(same_name, key))
    return next((lines[parts[:n]] for n in range(len(parts), 0, -1) if parts[:n] in lines), None)
