"""The rules of Witless Minion and of the arena duel."""

from importlib import import_module

from witless.errors import WitlessError
from witless.moved import keep_old_imports_working

__all__ = ["Rules", "WitlessError", "load_rules"]

keep_old_imports_working()

TYPE_CHECKING = False
if TYPE_CHECKING:
    from witless.rules import Rules, load_rules
else:

    def __getattr__(name: str) -> object:
        # The rules are imported on first use, since the command cannot catch Ctrl-C until this file has run.
        if name not in ("rules", "Rules", "load_rules"):
            raise AttributeError(f"module 'witless' has no attribute {name!r}")
        rules = import_module("witless.rules")
        return rules if name == "rules" else getattr(rules, name)
