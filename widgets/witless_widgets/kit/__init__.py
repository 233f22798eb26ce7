"""What widgets are made from. None of it imports ipywidgets until a kernel shows one."""

from witless.rules.in_force import book_rules
from witless.stats import percent
from witless.words import signed
from witless_widgets.kit.actions import action
from witless_widgets.kit.charts import bar, chart, line
from witless_widgets.kit.controls import Choice, Control, Number, Segments, Slider, Text, Toggle
from witless_widgets.kit.html import Child, Html, classes, join, tag
from witless_widgets.kit.keeping.backup import Backup
from witless_widgets.kit.keeping.storage import read_shared
from witless_widgets.kit.marks import mark
from witless_widgets.kit.nesting import Host
from witless_widgets.kit.panel import Panel
from witless_widgets.kit.parts import (
    button,
    columns,
    does,
    fold,
    form,
    heading,
    hint,
    in_view,
    notice,
    row,
    screen,
    stack,
    stat,
    stats,
    table,
    upload,
)
from witless_widgets.kit.pieces.cards import card_back_html, card_html, card_words, hand_html
from witless_widgets.kit.pieces.counters import Clock, Track
from witless_widgets.kit.pieces.dice import Die, dice_html, die_html, tray
from witless_widgets.kit.pieces.tracks import Box, clock_html, track_html

__all__ = [
    "Backup",
    "Box",
    "Child",
    "Choice",
    "Clock",
    "Control",
    "Die",
    "Host",
    "Html",
    "Number",
    "Panel",
    "Segments",
    "Slider",
    "Text",
    "Toggle",
    "Track",
    "action",
    "bar",
    "book_rules",
    "button",
    "card_back_html",
    "card_html",
    "card_words",
    "chart",
    "classes",
    "clock_html",
    "columns",
    "dice_html",
    "die_html",
    "does",
    "fold",
    "form",
    "hand_html",
    "heading",
    "hint",
    "in_view",
    "join",
    "line",
    "mark",
    "notice",
    "percent",
    "read_shared",
    "row",
    "screen",
    "signed",
    "stack",
    "stat",
    "stats",
    "table",
    "tag",
    "track_html",
    "tray",
    "upload",
]
