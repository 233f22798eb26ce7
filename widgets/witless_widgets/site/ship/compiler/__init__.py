"""Compiles Python to bytecode for the browser, which would spend most of a first visit on doing so."""

import io
import json
import posixpath
import shutil
import sys
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from witless_widgets.site.ship import assets
from witless_widgets.site.source.cache import cached, digest, files_under, write_json

Files = Mapping[str, bytes]

_HERE = Path(__file__).parent
# The standard library imports these only once it is in use, so importing our modules does not reveal them.
_IMPORTED_LATE = (
    *("_pylong", "encodings.ascii", "encodings.cp437", "encodings.latin_1", "encodings.utf_8_sig"),
    *("importlib.readers", "importlib.resources._adapters", "tomllib", "traceback"),
)


def _zip(files: Files, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            # The entry has no date, so that the same files always give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), data, compression)
    return buffer.getvalue()


def _unzip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def module_name(file: str) -> str:
    """Return the name of the module that a file of an archive holds."""
    return file.removesuffix("c").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _cache(label: str, *inputs: bytes) -> Path:
    key = digest(*inputs, *(path.read_bytes() for path in files_under(_HERE)))
    return assets.node_modules().parent / "bytecode" / f"{label}-{key}"


def _compile(
    files: Files, stdlib: Path, *, docstrings: bool, then: str = ""
) -> tuple[dict[str, bytes], dict[str, list[str]]]:
    """Compile `files` in Pyodide, then run the call `then` of tasks.py. Return both results."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "source.zip").write_bytes(_zip(files, zipfile.ZIP_STORED))
        statement = f"compile_archive({0 if docstrings else 2})\n{then}"
        arguments = _HERE / "run.mjs", assets.node_modules() / "pyodide", stdlib, statement
        assets.node(*arguments, folder=folder, job="compile Python for the browser")
        imported = json.loads((folder / "imported.json").read_bytes()) if then else {}
        return _unzip(folder / "compiled.zip"), imported


def _standard_library() -> Path:
    def fill(folder: Path) -> None:
        print("Compiling Python for the browser. This happens once.", file=sys.stderr)
        source = assets.node_modules() / "pyodide" / "python_stdlib.zip"
        compiled, _ = _compile(_unzip(source), source, docstrings=False)
        (folder / "stdlib.zip").write_bytes(_zip(compiled, zipfile.ZIP_STORED))

    return cached(_cache("stdlib"), fill) / "stdlib.zip"


def _split_standard_library(imported: list[str]) -> Path:
    files = _unzip(_standard_library())
    first = [name for name in files if module_name(name) in imported]

    def fill(folder: Path) -> None:
        (folder / "stdlib.zip").write_bytes(_zip({name: files.pop(name) for name in first}))
        (folder / "stdlib-rest.zip").write_bytes(_zip(files))

    return cached(_cache("stdlib-split", *map(str.encode, first)), fill)


def library(name: str, version: str, files: Iterable[tuple[str, Path]], *, docstrings: bool) -> Path:
    """Return a zip of the compiled `files`, which are read only if this `version` is not cached."""

    def fill(folder: Path) -> None:
        sources = {member: path.read_bytes() for member, path in files}
        compiled, _ = _compile(sources, _standard_library(), docstrings=docstrings)
        (folder / f"{name}.zip").write_bytes(_zip(compiled))

    return cached(_cache(name, version.encode()), fill) / f"{name}.zip"


def own_code(files: Files) -> Path:
    """Return a folder of zips of Witless's compiled `files`, so that a page can fetch only those it runs.

    start.zip holds what every page imports, and each package has a zip for the rest of its code and data.
    code.json lists the files in each of these. stdlib.zip holds the part of the standard library that any
    of them imports, and stdlib-rest.zip the remainder.
    """

    def fill(folder: Path) -> None:
        modules = [*_IMPORTED_LATE, *(module_name(name) for name in files if name.endswith(".py"))]
        compiled, imported = _compile(files, _standard_library(), docstrings=True, then=f"trace({modules!r})")
        archives: dict[str, dict[str, bytes]] = defaultdict(dict)
        for name, data in compiled.items():
            package = posixpath.dirname(name)
            while f"{package}/__init__.pyc" not in compiled:
                package = posixpath.dirname(package)
            archive = "start" if module_name(name) in imported["start"] else package.replace("/", ".")
            # Python reads these only to put a panel inside an ordinary ipywidget.
            archives["scripts" if name.endswith((".js", ".css")) else archive][name] = data
        for archive, members in archives.items():
            (folder / f"{archive}.zip").write_bytes(_zip(members))
        sizes = {key: {name: len(data) for name, data in each.items()} for key, each in archives.items()}
        write_json(folder / "code.json", sizes)
        shutil.copytree(_split_standard_library(imported["all"]), folder, dirs_exist_ok=True)

    return cached(_cache("witless", *(part for name in files for part in (name.encode(), files[name]))), fill)
