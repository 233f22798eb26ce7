"""Compiles Python for the browser ahead of time. Compiling it there took most of a first visit."""

import io
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from witless_widgets.site.ship import assets
from witless_widgets.site.source.project import digest, files_under

Files = Mapping[str, bytes]

_HERE = Path(__file__).parent
# The standard library imports these only once it is in use, so that watching start-up does not find them.
_IMPORTED_LATE = (
    *("_pylong", "encodings.ascii", "encodings.cp437", "encodings.latin_1", "encodings.utf_8_sig"),
    *("importlib.readers", "importlib.resources._adapters", "tomllib", "traceback"),
)


def zipped(files: Files, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            # The entry has no date, so that the same files always give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), data, compression)
    return buffer.getvalue()


def _unzipped(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def module_name(file: str) -> str:
    """The module that a file of an archive holds."""
    return file.removesuffix("c").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _cache(label: str, *inputs: bytes) -> Path:
    key = digest(*inputs, *(path.read_bytes() for path in files_under(_HERE)))
    return assets.node_modules().parent / "bytecode" / f"{label}-{key}"


def _compile(files: Files, library: Path, optimize: int = 0, then: str = "") -> tuple[Files, set[str]]:
    """The files compiled by a Pyodide that starts from `library`, and the modules that `then` listed."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "source.zip").write_bytes(zipped(files, zipfile.ZIP_STORED))
        arguments = assets.node_modules() / "pyodide", library, f"compile_archive({optimize})\n{then}"
        assets.node(str(_HERE / "run.mjs"), *arguments, folder=folder, job="compile Python for the browser")
        imported = (folder / "imported.txt").read_text("utf-8").split() if then else ()
        return _unzipped(folder / "compiled.zip"), set(imported)


def _standard_library() -> Path:
    def make(folder: Path) -> None:
        print("Compiling Python for the browser. This happens once.", file=sys.stderr)
        source = assets.node_modules() / "pyodide" / "python_stdlib.zip"
        (folder / "stdlib.zip").write_bytes(
            zipped(_compile(_unzipped(source), source)[0], zipfile.ZIP_STORED)
        )

    return assets.cached(_cache("stdlib"), make) / "stdlib.zip"


def library(name: str, version: str, files: Iterable[tuple[str, Path]], *, docstrings: bool) -> Path:
    """An archive of the compiled `files`, which are read only for a `version` not met before."""

    def make(folder: Path) -> None:
        sources = {member: path.read_bytes() for member, path in files}
        compiled, _ = _compile(sources, _standard_library(), optimize=0 if docstrings else 2)
        (folder / f"{name}.zip").write_bytes(zipped(compiled))

    return assets.cached(_cache(name, version.encode()), make) / f"{name}.zip"


def start_up(own: Files, later: tuple[str, ...]) -> Path:
    """A folder of four archives: `witless`, the `stdlib` that it imports, `stdlib-rest`, and `later`.

    The last holds the code of the packages in the folders `later`, which `witless` is then without.
    """

    def make(folder: Path) -> None:
        modules = [*_IMPORTED_LATE, *(module_name(name) for name in own if name.endswith(".py"))]
        compiled, imported = _compile(own, _standard_library(), then=f"list_imports({modules!r})")
        first = {name: data for name, data in compiled.items() if not name.startswith(later)}
        rest = {name: data for name, data in compiled.items() if name not in first and name.endswith(".pyc")}
        (folder / "witless.zip").write_bytes(zipped(first))
        (folder / "later.zip").write_bytes(zipped(rest))
        shutil.copytree(_split_standard_library(imported), folder, dirs_exist_ok=True)

    inputs = (part for name, data in own.items() for part in (name.encode(), data))
    return assets.cached(_cache("witless", *map(str.encode, later), *inputs), make)


def _split_standard_library(imported: set[str]) -> Path:
    files = _unzipped(_standard_library())
    first = [name for name in files if module_name(name) in imported]

    def make(folder: Path) -> None:
        (folder / "stdlib.zip").write_bytes(zipped({name: files.pop(name) for name in first}))
        (folder / "stdlib-rest.zip").write_bytes(zipped(files))

    return assets.cached(_cache("stdlib-split", *map(str.encode, first)), make)
