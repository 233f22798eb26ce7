"""Released modules that have moved. Importing the old name gives the module at its new place."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "witless.arena.questions": "witless.arena.balance.questions",
    "witless.arena.sweep": "witless.arena.balance.sweeps",
    "witless.minion.fights.exact": "witless.minion.fights.odds.exact",
    "witless.minion.fights.history": "witless.minion.fights.tracker.history",
}


class Redirect:
    """An import finder and loader in one."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


def keep_old_imports_working() -> None:
    sys.meta_path.append(Redirect())
