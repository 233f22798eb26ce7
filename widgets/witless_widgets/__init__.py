"""Widgets for the Witless rulebook. Each game's are in its own package; these serve any chapter."""

from witless_widgets.kit import bar, book_rules, chart, line, percent, signed, table
from witless_widgets.kit.explore import explore
from witless_widgets.kit.following import reader_rules
from witless_widgets.kit.marks import mark, rule

__all__ = [
    "bar",
    "book_rules",
    "chart",
    "explore",
    "line",
    "mark",
    "percent",
    "reader_rules",
    "rule",
    "signed",
    "table",
]
