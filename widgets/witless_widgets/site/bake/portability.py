"""Finds the imports that would work under a kernel but not in a reader's browser, and says what to do."""

import ast
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from witless import WitlessError
from witless.files import read_text
from witless_widgets.site.source import packages
from witless_widgets.site.source.chapter import Snippet
from witless_widgets.site.source.project import Project

_BUILD_ONLY = "tag the cell build-only if no widget needs it"
_NOT_IN_A_BROWSER = (
    *("curses", "dbm", "ensurepip", "grp", "idlelib", "msvcrt", "multiprocessing", "pwd", "readline"),
    *("resource", "socket", "subprocess", "syslog", "threading", "tkinter", "turtle", "venv", "winreg"),
    *("winsound", "witless.cli", "witless_widgets.hosts", "witless_widgets.site"),
)
_ALWAYS_THERE = {
    *sys.stdlib_module_names,
    *packages.BUNDLED,
    "comm",
    "traitlets",
    "witless",
    "witless_widgets",
}
# These parts of plotly fail without a package that plotly itself does not ask for.
_NEED_NUMPY = ("plotly.express", "plotly.figure_factory")


@dataclass(frozen=True)
class _Import:
    name: str
    line: int
    is_optional: bool

    def is_within(self, modules: Iterable[str]) -> bool:
        return any(f"{self.name}.".startswith(f"{module}.") for module in modules)


def _parsed(source: str) -> ast.Module:
    """Its syntax, with any magics as IPython reads them. Code that raises-exception let pass has none."""
    with suppress(SyntaxError):
        return ast.parse(source)
    from IPython.core.inputtransformer2 import TransformerManager

    with suppress(SyntaxError):
        return ast.parse(TransformerManager().transform_cell(source))  # type: ignore[no-untyped-call]
    return ast.Module([], [])


def _imports(source: str) -> Iterator[_Import]:
    tree = _parsed(source)
    guarded = {
        node
        for block in ast.walk(tree)
        if isinstance(block, ast.Try)
        or (isinstance(block, ast.If) and "TYPE_CHECKING" in ast.dump(block.test))
        for statement in block.body
        for node in ast.walk(statement)
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (_Import(alias.name, node.lineno, node in guarded) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (_Import(name, node.lineno, node in guarded) for name in names)


def _own_modules(project: Project) -> dict[str, list[Path]]:
    """The book's Python files, under every name that might import them."""
    modules: dict[str, list[Path]] = {}
    for path in project.companions:
        if path.suffix == ".py":
            for name in path.relative_to(project.book).with_suffix("").parts:
                modules.setdefault(name, []).append(path)
    return {name: paths for name, paths in modules.items() if name not in _ALWAYS_THERE}


def _fault(project: Project, found: _Import) -> str | None:
    top = found.name.partition(".")[0]
    if found.is_within(_NOT_IN_A_BROWSER):
        return f"{found.name} cannot run in a browser. Do without it, or {_BUILD_ONLY}."
    if found.is_within(_NEED_NUMPY) and not packages.lists(project, "numpy"):
        return f"{found.name} needs numpy. List that in {packages.FILE}, or {_BUILD_ONLY}."
    if top not in _ALWAYS_THERE and not packages.lists(project, top):
        return f"The site does not ship {top}. List its package in {packages.FILE}, or {_BUILD_ONLY}."
    return None


def check(project: Project, name: str, cells: Iterable[Snippet]) -> set[str]:
    """Refuse what these cells, or the book's modules behind them, cannot import. Return what they do."""
    own = _own_modules(project)
    code: list[tuple[Path | None, int, str]] = [(None, cell.line, cell.source) for cell in cells]
    imported, faults = set(), []
    # The list grows as it is walked, since one module may import another.
    for path, first_line, source in code:
        for found in _imports(source):
            top, line = found.name.partition(".")[0], first_line + found.line - 1
            if top in own and top not in imported:
                code += [(each, 1, read_text(each)) for each in own[top]]
            elif top not in own and not found.is_optional and (fault := _fault(project, found)):
                file = path and path.relative_to(project.root).as_posix()
                faults.append(f"{f'{file}, line {line}' if file else project.place(name, line)}: {fault}")
            imported.add(top)
    if faults:
        raise WitlessError("\n".join(dict.fromkeys(faults)))
    return imported
