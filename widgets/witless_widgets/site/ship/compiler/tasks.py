"""The build's tasks that need the browser's own version of Python. They run in Pyodide, under Node."""

import contextlib
import importlib
import importlib.util
import json
import marshal
import sys
import warnings
import zipfile
from pathlib import Path

# The flags of a bytecode file that is never compared with its source, then room for that source's hash.
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)


def compile_archive(optimize: int) -> None:
    """Turn source.zip into compiled.zip, which is left for the faster Python outside to compress."""
    warnings.simplefilter("ignore")
    with zipfile.ZipFile("source.zip") as source, zipfile.ZipFile("compiled.zip", "w") as compiled:
        for name in source.namelist():
            data = source.read(name)
            if name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
                name, data = f"{name}c", importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
            compiled.writestr(name, data)


def trace(modules: list[str]) -> None:
    """Write imported.json: the modules that every page loads at its start, and all that `modules` load."""
    with zipfile.ZipFile("compiled.zip") as compiled:
        compiled.extractall("/code")
    sys.path.append("/code")
    importlib.import_module("witless_widgets.site.runtime.bridge").preload([])
    start = list(sys.modules)
    for module in modules:
        # Those that need a library are not imported at the start either.
        with contextlib.suppress(ModuleNotFoundError):
            importlib.import_module(module)
    Path("imported.json").write_text(json.dumps({"start": start, "all": list(sys.modules)}), encoding="utf-8")
