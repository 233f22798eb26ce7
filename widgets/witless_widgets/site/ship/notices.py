"""Gathers the licence text of everything that a site passes on, for its page of notices."""

import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, PathDistribution, distribution
from pathlib import Path
from typing import Any

from witless_widgets.site.ship import assets

_LICENCE_FILE = re.compile(r"(?i)(licen[cs]e|copying|notice)\b")
# The texts that the packages on npm come without.
_TEXTS = Path(__file__).parent / "licences"
# Pyodide's WebAssembly holds all of these.
_IN_PYODIDE = ("CPython", "Emscripten", "musl", "bzip2", "Zstandard")
# These npm packages lack a licence file, but come from the same repository as a Python package that has one.
_PYTHON_TWINS = {"@jupyter-widgets": "ipywidgets", "@jupyterlab": "jupyterlab"}


@dataclass(frozen=True)
class Notice:
    """A piece of software with its version, and the text of its licence."""

    name: str
    text: str


def _joined(files: Iterable[Any]) -> str:
    return "\n\n".join(file.read_bytes().decode(errors="replace").strip() for file in files)


def _python_notice(package: Distribution, files: Iterable[Any]) -> Notice:
    about = package.metadata
    declared = about.get_all("License-Expression") or about.get_all("License") or ["none"]
    text = (
        _joined(files) or f"This package comes with no licence file. The licence that it names: {declared[0]}"
    )
    return Notice(f"{package.name} {package.version}", text)


def _is_licence(parts: tuple[str, ...]) -> bool:
    return parts[0].endswith(".dist-info") and any(map(_LICENCE_FILE.match, parts[1:]))


def of_installed(name: str) -> Notice:
    """Return the notice of a Python package that is installed here."""
    package = distribution(name)
    return _python_notice(package, (file.locate() for file in package.files or () if _is_licence(file.parts)))


def of_wheel(wheel: Path) -> Notice:
    """Return the notice of a wheel that the book lists."""
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        info = next(name for name in names if re.fullmatch(r"[^/]+\.dist-info/METADATA", name))
        files = (zipfile.Path(archive, name) for name in names if _is_licence((*name.split("/"),)))
        folder: Any = zipfile.Path(archive, info).parent
        return _python_notice(PathDistribution(folder), files)


def of_npm(path: str) -> Iterator[Notice]:
    """Yield the notice of the package at `path` in node_modules, and for Pyodide those of its parts."""
    folder = assets.node_modules() / path
    about = json.loads((folder / "package.json").read_text("utf-8"))
    text = _joined(
        file for file in sorted(folder.iterdir()) if file.is_file() and _LICENCE_FILE.match(file.name)
    )
    scope = about["name"].partition("/")[0]
    if not text and scope in _PYTHON_TWINS:
        text = of_installed(_PYTHON_TWINS[scope]).text
    yield Notice(
        f"{about['name']} {about['version']}", text or _joined([_TEXTS / f"{scope.lstrip('@')}.txt"])
    )
    if path == "pyodide":
        yield from (Notice(f"{part}, in Pyodide", _joined([_TEXTS / f"{part}.txt"])) for part in _IN_PYODIDE)


def grouped(notices: Iterable[Notice]) -> list[tuple[list[str], str]]:
    """Return each distinct licence text once, after the names of all that is under it."""
    names = defaultdict(set)
    for notice in notices:
        names[notice.text].add(notice.name)
    groups = [(sorted(each), text) for text, each in names.items()]
    return sorted(groups, key=lambda group: group[0][0].lstrip("@").lower())
