"""Two additions to Python's imports, which let a page load only the libraries that it comes to use."""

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


class OnDemand:
    """The last finder that Python asks, in the browser. `archives` names those that hold each module.

    The worker lists every archive as a file that is downloaded when it is first read.
    """

    def __init__(self, archives: Mapping[str, Sequence[str]]) -> None:
        self._archives = archives
        self._unpacked: set[str] = set()

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        archives = [each for each in self._archives.get(name, ()) if each not in self._unpacked]
        try:
            if archives == [REST_OF_STDLIB]:
                return self._in_standard_library(name)
            for archive in archives:
                # Libraries open their data files by path, which they could not do inside an archive.
                with zipfile.ZipFile(io.BytesIO(Path(archive).read_bytes())) as opened:
                    opened.extractall(site.getsitepackages()[0])
                self._unpacked.add(archive)
                importlib.invalidate_caches()
        except OSError:
            raise ImportError(f"{name} could not be fetched. Check the connection, and try again.") from None
        return PathFinder.find_spec(name) if archives else None

    @staticmethod
    def _in_standard_library(name: str) -> ModuleSpec | None:
        # Left to itself, the import system would remember a failed download as "no such archive".
        with Path(REST_OF_STDLIB).open("rb") as archive:
            archive.read(1)
        return PathFinder.find_spec(name, ["/".join([REST_OF_STDLIB, *name.split(".")[:-1]])])

    def install(self) -> None:
        sys.meta_path.append(self)


class AfterImport:
    """The first finder that Python asks. It calls `hooks[name]` once the module `name` has been imported."""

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

    def install(self) -> None:
        sys.meta_path.insert(0, self)
