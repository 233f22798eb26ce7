"""Widgets for the Witless rulebook. Each game's are in its own package; these serve any chapter."""

from witless_widgets.kit import (
    Clock,
    Track,
    bar,
    book_rules,
    card_html,
    chart,
    dice_html,
    hand_html,
    line,
    percent,
    signed,
    table,
)
from witless_widgets.kit.explore import explore
from witless_widgets.kit.following import reader_rules
from witless_widgets.kit.marks import mark, rule

__all__ = [
    "Clock",
    "Track",
    "bar",
    "book_rules",
    "card_html",
    "chart",
    "dice_html",
    "explore",
    "hand_html",
    "line",
    "mark",
    "percent",
    "reader_rules",
    "rule",
    "signed",
    "table",
]
