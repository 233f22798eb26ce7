"""The Python libraries that a site can ship: those that come with Witless, and those that a book lists."""

import zipfile
from collections.abc import Collection, Iterator
from importlib.metadata import distribution, version
from pathlib import Path

from witless_widgets.site.ship import compiler
from witless_widgets.site.source.packages import BUNDLED

# Our own widgets import these when a reader opens or saves a file.
ALWAYS = ("openpyxl", "chardet")
# A page with any of these may come to need the others, at a reader's click.
NOTEBOOK = ("IPython", "ipywidgets", "anywidget", "markdown_it", "latex2mathml")

# Compiled modules have Python twins, and the page gets its scripts another way.
_UNUSED_SUFFIXES = (".pyc", ".pyi", ".so", ".pyd", ".c", ".map")
_UNUSED_NAMES = {"..", "tests", "labextension", "nbextension", "datasets", "plotly.min.js", "RECORD"}


def _files(library: str) -> Iterator[tuple[str, Path]]:
    for name in BUNDLED[library]:
        for file in distribution(name).files or ():
            if file.suffix not in _UNUSED_SUFFIXES and not _UNUSED_NAMES & set(file.parts):
                yield file.as_posix(), Path(file.locate())


def needed(imported: Collection[str]) -> list[str]:
    """Return the bundled libraries that a book needs if its live chapters import these modules."""
    names = {*ALWAYS, *(name for name in BUNDLED if name in imported)}
    if names & {*NOTEBOOK} or "traitlets" in imported:
        names |= {*NOTEBOOK}
    if "zoneinfo" in imported:
        names.add("tzdata")
    return sorted(names)


def archive(name: str) -> Path:
    """Return a zip of the compiled library."""
    # Docstrings are most of plotly's size.
    return compiler.library(
        name, repr([*map(version, BUNDLED[name])]), _files(name), docstrings=name != "plotly"
    )


def modules_in(archive: Path) -> set[str]:
    """The top-level modules and packages that an archive or a wheel holds."""
    with zipfile.ZipFile(archive) as opened:
        code = (name for name in opened.namelist() if name.endswith((".py", ".pyc", ".so")))
        return {name.partition("/")[0].partition(".")[0] for name in code}
