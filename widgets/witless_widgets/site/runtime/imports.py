"""Adds two finders to Python's imports, so that a page loads only the libraries that it uses."""

import importlib.util
import io
import site
import sys
import zipfile
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

REST_OF_STDLIB = "/archives/stdlib-rest.zip"
_SITE_PACKAGES = site.getsitepackages()[0]


def _package_of(file: str) -> tuple[str, ...]:
    """Return the package that a file of an archive is in, to two levels."""
    return tuple(file.split("/")[:-1][:2])


class OnDemand:
    """Imports a library from its archive, as Python's last finder. `archives` lists each module's.

    The worker lists every archive as a file that is downloaded when it is first read.
    """

    def __init__(self, archives: Mapping[str, Sequence[str]]) -> None:
        self._archives = archives
        self._opened: set[str] = set()

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        top, *parents = name.split(".")[:-1] or [""]
        for archive in self._archives.get(name, ()):
            try:
                self._open(archive)
            except OSError:
                raise ImportError(
                    f"{name} could not be fetched. Check the connection, and try again."
                ) from None
        opened = self._opened.intersection(self._archives.get(name) or self._archives.get(top, ()))
        if not opened:
            return None
        inside = ["/".join(filter(None, [archive, top, *parents])) for archive in opened]
        return PathFinder.find_spec(name, inside if top else [_SITE_PACKAGES, *inside])

    def _open(self, archive: str) -> None:
        """Download an archive, and unpack what cannot be imported from inside it."""
        if archive in self._opened:
            return
        with zipfile.ZipFile(io.BytesIO(Path(archive).read_bytes())) as opened:
            names = [] if archive == REST_OF_STDLIB else opened.namelist()
            # A package may open its data files by path. Unpacking all the others too would take seconds.
            with_data = {_package_of(name) for name in names if not name.endswith(".pyc")}
            wanted = (name for name in names if name.count("/") < 2 or _package_of(name) in with_data)
            opened.extractall(_SITE_PACKAGES, wanted)
        self._opened.add(archive)
        sys.path_importer_cache.pop(_SITE_PACKAGES, None)


class AfterImport:
    """Calls `hooks[name]` once the module `name` has been imported, as Python's first finder."""

    def __init__(self, hooks: Mapping[str, Callable[[ModuleType], None]]) -> None:
        self._hooks = dict(hooks)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if not (hook := self._hooks.pop(name, None)):
            return None
        try:
            spec = importlib.util.find_spec(name)
        finally:
            # A library may only be asking whether the module exists.
            self._hooks[name] = hook
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_then_hook(module: ModuleType) -> None:
                execute(module)
                hook(module)

            vars(spec.loader)["exec_module"] = execute_then_hook
        return spec
