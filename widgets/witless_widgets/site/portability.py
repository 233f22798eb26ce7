"""Finds what would work under a kernel but not in a reader's browser, and says what to do instead."""

import ast
import re
import sys
from collections.abc import Collection, Iterator

from witless_widgets.site.runtime.standins import DISPLAY_NAMES

# Each library that the site can ship, by the modules that call for it.
LIBRARIES = {
    "ipywidgets": "ipywidgets",
    "traitlets": "ipywidgets",
    "anywidget": "ipywidgets",
    "plotly": "plotly",
}

_BUILD_ONLY = "tag the cell build-only if no widget needs it"
_EXPLORE = "Use explore(function, ...) from witless_widgets, or set the value of an HTML widget."
_NOT_IN_PYODIDE = (
    *(
        "curses",
        "dbm",
        "ensurepip",
        "grp",
        "idlelib",
        "msvcrt",
        "multiprocessing",
        "pwd",
        "readline",
        "resource",
    ),
    *("socket", "subprocess", "syslog", "threading", "tkinter", "turtle", "venv", "winreg", "winsound"),
    *(
        "witless.cli",
        "witless_widgets.hosts",
        "witless_widgets.site",
        "plotly.express",
        "plotly.figure_factory",
    ),
)
_FROZEN = ("Output", "interact", "interactive", "interact_manual", "interactive_output")


def _imports(tree: ast.AST) -> Iterator[tuple[int, str]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.lineno, f"{node.module}.{alias.name}") for alias in node.names)


def _is_shipped(name: str, local: Collection[str]) -> bool:
    top = name.partition(".")[0]
    if top == "IPython":
        return name in ("IPython.display", *(f"IPython.display.{each}" for each in DISPLAY_NAMES))
    if any(f"{name}.".startswith(f"{barred}.") for barred in _NOT_IN_PYODIDE):
        return False
    return top in (*sys.stdlib_module_names, *LIBRARIES, *local, "witless", "witless_widgets")


def libraries(source: str) -> set[str]:
    tops = {name.partition(".")[0] for _, name in _imports(ast.parse(source))}
    found = {LIBRARIES[top] for top in tops if top in LIBRARIES}
    return found | ({"ipywidgets"} if "FigureWidget" in source else set())


def faults(source: str, local: Collection[str], *, in_browser: bool) -> Iterator[tuple[int, str]]:
    """Each fault of a cell, with its line in the cell. `local` names the modules beside the chapter."""
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        lines = enumerate(source.split("\n"), 1)
        magics = [n for n, text in lines if re.match(r"\s*(\w+\s*=\s*)?[%!]|.*\w\?+$", text)]
        for number in magics:
            yield number, "Magics and shell commands cannot run on the site. Write it as plain Python."
        if not magics:
            yield error.lineno or 1, f"This is not valid Python: {error.msg}."
        return
    imports = list(_imports(tree))
    for number, name in imports:
        if in_browser and not _is_shipped(name, local):
            remedy = "Use the standard library, witless, ipywidgets or plotly.graph_objects"
            yield number, f"The site does not ship {name}. {remedy}, or {_BUILD_ONLY}."
    for node in ast.walk(tree):
        used = node.attr if isinstance(node, ast.Attribute) else None
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("ipywidgets"):
            used = next((alias.name for alias in node.names if alias.name in _FROZEN), None)
        if used in _FROZEN:
            yield getattr(node, "lineno", 1), frozen(used)


def frozen(name: str) -> str:
    return f"{name} needs a kernel, and would stay frozen on the site. {_EXPLORE}"
