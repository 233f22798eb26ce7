"""Chooses the Python that a site ships: the tool, the book's own games, and the libraries that it needs."""

import json
import zipfile
from collections.abc import Collection, Iterable, Iterator
from importlib.metadata import distribution, version
from pathlib import Path

from witless.rules.games import installed_games
from witless_widgets.site.ship import compiler
from witless_widgets.site.source.packages import BUNDLED
from witless_widgets.site.source.project import own_files

# Our own widgets import these libraries when a reader opens or saves a file.
_ALWAYS = ("openpyxl", "chardet")
# A page with any of these may come to need the others, at a reader's click.
_NOTEBOOK = {"IPython", "ipywidgets", "anywidget", "markdown_it"}

_NEVER_IN_BROWSER = ("witless_widgets/hosts/", "witless_widgets/original/", "witless_widgets/site/")
_RUNTIME = ("witless_widgets/site/__init__.py", "witless_widgets/site/runtime/")
# Compiled modules have Python twins, and the page gets its scripts another way.
_UNUSED_SUFFIXES = (".pyc", ".pyi", ".so", ".pyd", ".c", ".map")
_UNUSED_NAMES = {"..", "tests", "labextension", "nbextension", "datasets", "plotly.min.js", "RECORD"}


def own_code(games: Collection[str]) -> Path:
    """Compile what a browser may run of the tool and of these games. See `compiler.own_code`."""
    absent = (game for name, game in installed_games().items() if name not in games)
    left_out = (
        *_NEVER_IN_BROWSER,
        *(f"{each.replace('.', '/')}/" for game in absent for each in game.packages),
    )
    return compiler.own_code(
        {
            name: path.read_bytes()
            for name, path in own_files().items()
            if name.startswith(_RUNTIME) or not (name.startswith(left_out) or "/cli/" in name)
        }
    )


def archives_holding(code: Path, modules: Iterable[str]) -> list[str]:
    """Return the archives in the folder `code` that hold these modules, or their packages' data."""
    listing = json.loads((code / "code.json").read_bytes())
    # The build imports more of the site than a page does.
    wanted = {name for name in modules if not name.startswith("witless_widgets.site")} - set(
        map(compiler.module_name, listing["start"])
    )
    return [archive for archive in listing if any(f"{name}.".startswith(f"{archive}.") for name in wanted)]


def libraries_for(imported: Collection[str]) -> list[str]:
    """Return the bundled libraries that a book needs if its live chapters import these modules."""
    names = {*_ALWAYS, *(name for name in BUNDLED if name in imported)}
    if names & _NOTEBOOK or "traitlets" in imported:
        names |= _NOTEBOOK
    if "zoneinfo" in imported:
        names.add("tzdata")
    return sorted(names)


def _library_files(library: str) -> Iterator[tuple[str, Path]]:
    for name in BUNDLED[library]:
        for file in distribution(name).files or ():
            if file.suffix not in _UNUSED_SUFFIXES and not _UNUSED_NAMES & set(file.parts):
                yield file.as_posix(), Path(file.locate())


def library_archive(name: str) -> Path:
    """Return a zip of a bundled library. Docstrings are most of plotly's size, so it goes without them."""
    versions = repr([*map(version, BUNDLED[name])])
    return compiler.library(name, versions, _library_files(name), docstrings=name != "plotly")


def modules_in(archive: Path) -> set[str]:
    """Return the top-level modules and packages that an archive or a wheel holds."""
    with zipfile.ZipFile(archive) as opened:
        code = (name for name in opened.namelist() if name.endswith((".py", ".pyc", ".so")))
        return {name.partition("/")[0].partition(".")[0] for name in code}
