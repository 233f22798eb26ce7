"""Rule data: loaded from TOML, checked, and frozen."""

from witless.rules.books import rules_of_book as rules_of_book
from witless.rules.changes import Difference
from witless.rules.house import differences, load_rules, parse_rules, rules_toml
from witless.rules.house import parse_valid_rules as parse_valid_rules
from witless.rules.merging import Merge as Merge
from witless.rules.merging import merge as merge
from witless.rules.model import Rules, Setting, rules_from_data
from witless.rules.notes import Note

__all__ = [
    "Difference",
    "Note",
    "Rules",
    "Setting",
    "differences",
    "load_rules",
    "parse_rules",
    "rules_from_data",
    "rules_toml",
]
