"""Finds the imports that would work under a kernel but not in a reader's browser, and says what to do."""

import ast
import posixpath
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


def _imports(tree: ast.Module, package: tuple[str, ...] = ()) -> Iterator[_Import]:
    """Yield each import in `tree`. Relative ones start from `package`."""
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
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) + 1 - node.level] if node.level else ()
            names = (".".join(filter(None, [*above, node.module, alias.name])) for alias in node.names)
            yield from (_Import(name, node.lineno, node in guarded) for name in names)


def _own_files(project: Project, name: str, module: str) -> list[Path]:
    """Return the book's files that chapter `name` runs by importing `module`.

    They lie beside the chapter or, if it has changed `sys.path`, anywhere in the book.
    """
    parts = module.split(".")
    if parts[0] in _ALWAYS_THERE:
        return []
    stems = ("/".join(parts[: depth + 1]) for depth in range(len(parts)))
    tails = [stem + ending for stem in stems for ending in (".py", "/__init__.py")]
    found = [path for path in project.files if path.as_posix().endswith(tuple(f"/{each}" for each in tails))]
    beside = {(project.book / name).parent / tail for tail in tails}
    return [path for path in found if path in beside] or found


def _code_behind(project: Project, name: str, step: Snippet) -> Iterator[tuple[Path | None, ast.Module]]:
    """Yield the syntax of `step`, and then each of the book's modules that it may import with its syntax."""
    paths: list[Path | None] = [None]
    # The list grows as it is walked, since one module may import another.
    for path in paths:
        tree = _parsed(read_text(path) if path else step.source.strip())
        yield path, tree
        for found in _imports(tree, path.relative_to(project.book).parts[:-1] if path else ()):
            paths += [each for each in _own_files(project, name, found.name) if each not in paths]


def files_named(project: Project, name: str, step: Snippet) -> set[str]:
    """Return the book's modules that `step` may import, and the files that it or they name in a string.

    A widget may need these only after a click, so the build cannot see them being read.
    """
    files, folder = set(), posixpath.dirname(name)
    for path, tree in _code_behind(project, name, step):
        own = [path.relative_to(project.book).as_posix()] if path else []
        texts = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
        paths = [text for text in texts if isinstance(text, str) and "." in text and "\n" not in text]
        for base in folder, *map(posixpath.dirname, own):
            files.update(own, (posixpath.normpath(posixpath.join(base, each)) for each in paths))
    return files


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
    imported, faults = set(), []
    for cell in cells:
        for path, tree in _code_behind(project, name, cell):
            for found in _imports(tree, path.relative_to(project.book).parts[:-1] if path else ()):
                imported.add(found.name.partition(".")[0])
                if found.is_optional or _own_files(project, name, found.name):
                    continue
                if fault := _fault(project, found):
                    file = path and f"{path.relative_to(project.root).as_posix()}, line {found.line}"
                    faults.append(f"{file or project.place(name, cell.line + found.line - 1)}: {fault}")
    if faults:
        raise WitlessError("\n".join(dict.fromkeys(faults)))
    return imported
