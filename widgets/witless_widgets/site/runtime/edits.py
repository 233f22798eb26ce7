"""Finds the cells that a reader's edited cells depend on, and writes them all out as a chapter."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

_FRONT_MATTER = """---
jupytext:
  text_representation:
    extension: .md
    format_name: myst
kernelspec:
  display_name: Python 3
  language: python
  name: python3
---"""
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef


@dataclass(frozen=True)
class Cell:
    """A cell in the editor. One that `prepares` shows nothing, and is run for its side effects.

    `outcome` tells how its last run went, if it has had one: it `ran` to its end, or was `stopped`.
    """

    number: int
    source: str
    prepares: bool = False
    may_raise: bool = False
    edited: bool = False
    outcome: str = ""


def _statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return []


def names_bound(node: ast.AST) -> Iterator[str]:
    """Yield the chapter's names that `node` assigns, defines or imports. A star stands for any."""
    if isinstance(node, _DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        yield node.id
    elif not isinstance(node, ast.Lambda | ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from names_bound(child)


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _reads(source: str) -> set[str]:
    """Return the names that a cell may use before it has set them."""
    read: set[str] = set()
    own: set[str] = set()
    for statement in _statements(source):
        nodes = list(ast.walk(statement))
        used = {each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)}
        used = used.union(*(_names(each.target) for each in nodes if isinstance(each, ast.AugAssign)))
        read |= used - own
        own.update(names_bound(statement))
    return read


def _changes(source: str) -> set[str]:
    """Return the names that a cell sets or may mutate, as in `deck[0] = ace` or `shuffle(deck)`."""
    statements = _statements(source)
    changed = {name for statement in statements for name in names_bound(statement)}
    for node in (
        node for each in statements if not isinstance(each, _DEFINITIONS) for node in ast.walk(each)
    ):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            changed |= _names(node.value)
        elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            if isinstance(call.func, ast.Attribute):
                changed |= _names(call.func)
            # What ends a cell is there to be shown.
            if node is not statements[-1] and not _names(call.func) & {"print", "display"}:
                changed |= {each.id for each in call.args if isinstance(each, ast.Name)}
    return changed


def needed_by(numbers: Collection[int], cells: Sequence[Cell]) -> list[Cell]:
    """Return these cells, and those above them that prepare the chapter or set a name that they use."""
    chosen: list[Cell] = []
    wanted: set[str] = set()
    for cell in reversed(cells):
        if cell.number in numbers or (chosen and (cell.prepares or _changes(cell.source) & {"*", *wanted})):
            chosen.append(cell)
            wanted |= _reads(cell.source)
    return chosen[::-1]


def _fenced(opening: str, source: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    return f"{fence}{opening}\n{source.rstrip()}\n{fence}"


def as_chapter(title: str, cells: Sequence[Cell]) -> str:
    """Return a chapter of the edits and the hidden cells that they need, which builds in any book.

    An edit that is not known to work may show an error, and one that had to be stopped is not run.
    """
    edits = [cell for cell in cells if cell.edited]
    runnable = [replace(cell, source="") if cell.outcome == "stopped" else cell for cell in cells]
    needed = {cell.number for cell in needed_by([cell.number for cell in edits], runnable)}
    in_doubt = any(cell.outcome != "ran" for cell in edits)
    parts = [_FRONT_MATTER, "# " + re.sub(r"[\\`*_\[\]{}<$]", r"\\\g<0>", f"{title}: my version")]
    for cell in (cell for cell in cells if cell.number in needed and cell.source.strip()):
        if cell.outcome == "stopped":
            parts += (
                "This code had to be stopped, so the book does not run it.",
                _fenced("python", cell.source),
            )
        else:
            tags = ["show-input" if cell.edited else "remove-cell"]
            tags += ["raises-exception"] * (in_doubt or cell.may_raise)
            parts.append(_fenced(f"{{code-cell}} ipython3\n:tags: [{', '.join(tags)}]\n", cell.source))
    return "\n\n".join(parts) + "\n"
