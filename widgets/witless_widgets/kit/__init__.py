"""What widgets are made from. None of it imports ipywidgets until a kernel shows one."""

from witless.stats import percent
from witless.words import signed
from witless_widgets.kit.actions import action
from witless_widgets.kit.book import book_rules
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
from witless_widgets.kit.state import MAX_SEED, key_for

__all__ = [
    "MAX_SEED",
    "Backup",
    "Child",
    "Choice",
    "Control",
    "Host",
    "Html",
    "Number",
    "Panel",
    "Segments",
    "Slider",
    "Text",
    "Toggle",
    "action",
    "bar",
    "book_rules",
    "button",
    "chart",
    "classes",
    "columns",
    "does",
    "fold",
    "form",
    "heading",
    "hint",
    "in_view",
    "join",
    "key_for",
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
    "upload",
]
