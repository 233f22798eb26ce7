"""The rules of Witless Minion and of the arena duel."""

from witless.errors import WitlessError
from witless.moved import keep_old_imports_working
from witless.rules import Rules, load_rules

__all__ = ["Rules", "WitlessError", "load_rules"]

keep_old_imports_working()
