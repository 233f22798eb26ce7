"""Reads a chapter's code, without running it, for the modules that it imports and the files that it names."""

import ast
import posixpath
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from witless.files import read_text
from witless_widgets.site.source.packages import BUNDLED
from witless_widgets.site.source.project import Project

# The modules that any site can import. `myst_nb` is a stand-in that has only `glue`.
ALWAYS_THERE = {
    *sys.stdlib_module_names,
    *BUNDLED,
    "comm",
    "myst_nb",
    "traitlets",
    "witless",
    "witless_widgets",
}
# Chapters are run in threads, and in Python 3.11 `ast.parse` raises SystemError if two calls overlap.
_PARSING = threading.Lock()


@dataclass(frozen=True)
class Import:
    """An imported name, with its dots. One that `is_optional` stands under `try` or `if TYPE_CHECKING`."""

    name: str
    line: int
    is_optional: bool


def parse(source: str) -> ast.Module:
    """Return the syntax of a cell, with any magics as calls. It is empty if the cell is not valid Python."""
    with _PARSING, suppress(SyntaxError):
        return ast.parse(source)
    from IPython.core.inputtransformer2 import TransformerManager

    with _PARSING, suppress(SyntaxError):
        return ast.parse(TransformerManager().transform_cell(source))  # type: ignore[no-untyped-call]
    return ast.Module([], [])


def _imports(tree: ast.AST, package: tuple[str, ...]) -> Iterator[Import]:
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
            yield from (Import(alias.name, node.lineno, node in guarded) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) + 1 - node.level] if node.level else ()
            names = (".".join(filter(None, [*above, node.module, alias.name])) for alias in node.names)
            yield from (Import(name, node.lineno, node in guarded) for name in names)


def _own_files(project: Project, name: str, module: str) -> list[Path]:
    """Return the book's files that the chapter `name` runs by importing `module`.

    They lie beside the chapter or, if it has changed `sys.path`, anywhere in the book.
    """
    parts = module.split(".")
    if parts[0] in ALWAYS_THERE:
        return []
    stems = ("/".join(parts[: depth + 1]) for depth in range(len(parts)))
    tails = [stem + ending for stem in stems for ending in (".py", "/__init__.py")]
    found = [path for path in project.files if path.as_posix().endswith(tuple(f"/{each}" for each in tails))]
    beside = {(project.book / name).parent / tail for tail in tails}
    return [path for path in found if path in beside] or found


def _code_behind(
    project: Project, name: str, tree: ast.AST
) -> Iterator[tuple[Path | None, ast.AST, list[Import]]]:
    """Yield `tree`, and each of the book's modules that it may import, with their outside imports."""
    paths: list[Path | None] = [None]
    # The list grows as it is walked, since one module may import another.
    for path in paths:
        code = parse(read_text(path)) if path else tree
        imports = _imports(code, path.relative_to(project.book).parts[:-1] if path else ())
        own = {found: _own_files(project, name, found.name) for found in imports}
        paths += dict.fromkeys(each for files in own.values() for each in files if each not in paths)
        yield path, code, [found for found, files in own.items() if not files]


def imports_behind(project: Project, name: str, tree: ast.AST) -> Iterator[tuple[Path | None, Import]]:
    """Yield each import from outside the book that `tree` may lead to, after the book's file that has it."""
    return ((path, found) for path, _, imports in _code_behind(project, name, tree) for found in imports)


def libraries_of(project: Project, name: str, sources: Iterable[str]) -> set[str]:
    """Return the top-level modules from outside the book that these cells may import."""
    imports = (found for source in sources for _, found in imports_behind(project, name, parse(source)))
    return {found.name.partition(".")[0] for found in imports}


def files_named(project: Project, name: str, source: str) -> set[str]:
    """Return the book's modules that a step may import, and every path that it or they hold in a string.

    A widget may need these only after a click, so the build cannot see them being read.
    """
    files: set[str] = set()
    folder = posixpath.dirname(name)
    for path, tree, _ in _code_behind(project, name, parse(source.strip())):
        own = [path.relative_to(project.book).as_posix()] if path else []
        texts = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
        paths = [text for text in texts if isinstance(text, str) and "." in text and "\n" not in text]
        for base in folder, *map(posixpath.dirname, own):
            files.update(own, (posixpath.normpath(posixpath.join(base, each)) for each in paths))
    return files
