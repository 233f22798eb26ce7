"""Lazy imports for a package, so that using one of its modules does not load all the others."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def lazy_exports(package: str, exports: Mapping[str, str]) -> tuple[list[str], Callable[[str], Any]]:
    """Return the `__all__` and `__getattr__` of `package`.

    `exports` gives the public names of each module, separated by spaces. A module may export itself.
    """
    modules = {name: module for module, names in exports.items() for name in names.split()}

    def getattr_(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{modules[name]}")
        return module if modules[name] == name and not hasattr(module, name) else getattr(module, name)

    return list(modules), getattr_
