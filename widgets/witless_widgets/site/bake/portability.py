"""Cuts out of a chapter's code whatever a browser cannot run, and whatever depends on that.

The build runs all of the code. A cell that loses a statement here keeps its built result on the page.
"""

import ast
import re
import symtable
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from packaging.requirements import Requirement

from witless_widgets.site.bake.dependencies import ALWAYS_THERE, imports_behind, parse
from witless_widgets.site.runtime.edits import names_bound
from witless_widgets.site.source import packages, wheels
from witless_widgets.site.source.chapter import Snippet
from witless_widgets.site.source.project import Project

_NOT_IN_A_BROWSER = (
    *("concurrent.futures", "curses", "dbm", "ensurepip", "grp", "http.client", "idlelib", "msvcrt"),
    *("multiprocessing", "pwd", "readline", "resource", "socket", "subprocess", "syslog", "threading"),
    *("tkinter", "turtle", "urllib.request", "venv", "winreg", "winsound"),
    *("witless.cli", "witless_widgets.hosts", "witless_widgets.site"),
)
# These parts of plotly fail without a package that plotly itself does not ask for.
_NEED_NUMPY = ("plotly.express", "plotly.figure_factory")
# Any other magic starts a program, or belongs to a library.
_PORTABLE_MAGICS = {"capture", "config", "html", "javascript", "js", "latex", "markdown", "precision", "svg"}
_PORTABLE_MAGICS |= {"pprint", "time", "timeit", "who", "whos"}
_SHELL_CALLS = re.compile(
    r"get_ipython\(\)\.(?:system|getoutput|run_\w+_magic\('(\w*))|\bos\.(?:system|popen)\("
)


@dataclass(frozen=True)
class Obstacle:
    """What a browser cannot run, and its `place` in the book. `is_package` means that the site lacks it."""

    place: str
    what: str
    is_package: bool = False

    def message(self) -> str:
        """Explain why a widget cannot depend on this. To give true advice, it may ask pip for a wheel."""
        if self.is_package and wheels.has_wheel(Requirement(package := packages.provider_of(self.what))):
            advice = f"List {package} in {packages.FILE}"
            return f"{self.place}: A widget needs {self.what}, which the site lacks. {advice}."
        advice = "Use it only in code that no widget needs" + (
            ", or draw with plotly" * (self.what == "matplotlib")
        )
        return f"{self.place}: A widget needs {self.what}, which cannot run in a browser. {advice}."


@dataclass(frozen=True)
class BrowserCode:
    """What is left of a step for the browser.

    `obstacles` are the causes of the statements that were cut out, and `stale` maps each name whose value
    they would have changed to its cause.
    """

    source: str
    obstacles: tuple[Obstacle, ...]
    stale: dict[str, Obstacle]


def _is_within(module: str, parents: tuple[str, ...]) -> bool:
    return f"{module}.".startswith(tuple(f"{parent}." for parent in parents))


def _obstacles(project: Project, name: str, node: ast.stmt, first_line: int) -> Iterator[Obstacle]:
    """Yield the shell commands in a statement, and the imports behind it that would fail in a browser."""
    for call in _SHELL_CALLS.finditer(ast.unparse(node)):
        if call[1] is None or call[1].lower() not in _PORTABLE_MAGICS:
            yield Obstacle(
                project.place(name, first_line + node.lineno - 1), f"%{call[1]}" if call[1] else "a shell"
            )
    for path, found in imports_behind(project, name, node):
        place = project.place(name, first_line + found.line - 1)
        place = f"{path.relative_to(project.root).as_posix()}, line {found.line}" if path else place
        top = "numpy" if _is_within(found.name, _NEED_NUMPY) else found.name.partition(".")[0]
        if found.is_optional:
            continue
        if _is_within(found.name, _NOT_IN_A_BROWSER):
            yield Obstacle(place, found.name)
        elif top not in ALWAYS_THERE:
            requirement = packages.listing_of(project, top)
            if not (requirement and wheels.has_wheel(requirement)):
                yield Obstacle(place, top, is_package=not requirement)


def _one_name_each(statement: ast.stmt) -> list[ast.stmt]:
    """Split `import a, b`, so that the browser can keep one of them."""
    if isinstance(statement, ast.Import):
        return [ast.copy_location(ast.Import([alias]), statement) for alias in statement.names]
    return [statement]


def globals_read(statement: ast.stmt) -> set[str]:
    """Return the chapter's names that a statement uses. A function's own variables are not among them."""
    wrapped = "async def cell():\n" + textwrap.indent(ast.unparse(statement), " ")
    try:
        tables = symtable.symtable(wrapped, "cell", "exec").get_children()
    except SyntaxError:
        # A star import, which reads no name, is not valid inside a function.
        return set()
    for table in tables:
        tables += table.get_children()
    names = {each.get_name() for table in tables for each in table.get_symbols() if each.is_global()}
    if isinstance(statement, ast.Assign):
        names |= globals_read(ast.Expr(statement.value))
    return names | set(names_bound(statement) if isinstance(statement, ast.AugAssign) else ())


def _mutated(statement: ast.stmt) -> Iterator[str]:
    """Yield each `x` of `x.append(1)`, `x[0] = 1` and `with x:`, outside definitions."""
    for node in () if isinstance(statement, ast.FunctionDef | ast.ClassDef) else ast.walk(statement):
        target: ast.AST | None = None
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target = getattr(node.value.func, "value", None)
        elif isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            target = node
        elif isinstance(node, ast.withitem):
            target = node.context_expr
        while isinstance(target, ast.Attribute | ast.Subscript):
            target = target.value
        if isinstance(target, ast.Name):
            yield target.id


def for_browser(project: Project, name: str, steps: list[Snippet]) -> list[BrowserCode]:
    """Return what a browser can run of each step of the chapter `name`."""
    lacking: dict[str, Obstacle] = {}
    modules: set[str] = set()
    results = []
    for step in steps:
        kept, obstacles = [], []
        stale: dict[str, Obstacle] = {}
        is_cut = step.kind == "cell" and "build-only" not in step.tags
        for statement in (
            part for each in parse(step.source).body for part in _one_name_each(each) if is_cut
        ):
            inherited = (lacking[each] for each in sorted(globals_read(statement) & lacking.keys()))
            obstacle = next(inherited, None) or next(_obstacles(project, name, statement, step.line), None)
            bound = set(names_bound(statement))
            if isinstance(statement, ast.Import | ast.ImportFrom):
                modules |= bound
            if obstacle:
                obstacles.append(obstacle)
                stale |= dict.fromkeys(set(_mutated(statement)) - modules, obstacle)
                lacking |= stale | dict.fromkeys(bound, obstacle)
            else:
                lacking = {key: cause for key, cause in lacking.items() if key not in bound}
                kept.append(ast.unparse(statement))
        results.append(BrowserCode("\n".join(kept) if obstacles else step.source, tuple(obstacles), stale))
    return results
