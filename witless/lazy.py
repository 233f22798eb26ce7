"""Lazy imports for a package, so that using one of its modules does not load all the others."""

from collections.abc import Callable, Mapping
from importlib import import_module


def lazy_exports(package: str, modules: Mapping[str, str]) -> tuple[list[str], Callable[[str], object]]:
    """Return the `__all__` and `__getattr__` of `package`. `modules` maps each public name to its module."""

    def getattr_(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{modules[name]}")
        return module if modules[name] == name and not hasattr(module, name) else getattr(module, name)

    return list(modules), getattr_
