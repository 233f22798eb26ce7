"""A table in words, which a terminal, a page and a file can all show."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class TextTable:
    """The first cell of each row names it. `note` is a sentence to read with the table."""

    title: str
    note: str = ""
    headings: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
