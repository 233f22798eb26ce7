"""Rules of tabletop games as data, and the games that plug into them."""

from importlib import import_module
from pkgutil import extend_path

from witless.errors import WitlessError

__all__ = ["Rules", "WitlessError", "load_rules"]

# A game in a folder `witless/NAME` anywhere on the import path is part of this package.
__path__ = extend_path(__path__, __name__)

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
