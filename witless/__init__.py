"""The rules of Witless Minion and of the arena duel."""

from witless.errors import WitlessError
from witless.rules import Rules, load_rules

__all__ = ["Rules", "WitlessError", "load_rules"]
