"""Runs code cells in one namespace, and collects what each shows.

Our own widgets, plotly's figures, text and numbers are shown without IPython, which most pages never load.
"""

import ast
import importlib
import inspect
import itertools
import json
import sys
import traceback
import zlib
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

from witless import WitlessError
from witless_widgets.kit import Html, Panel
from witless_widgets.site.runtime.comms import Comms
from witless_widgets.site.runtime.imports import AfterImport
from witless_widgets.site.runtime.markup import EXHIBIT, PANEL, PLOTLY, markup
from witless_widgets.site.runtime.outputs import Area, CellOutputs, Router

CHAPTER = "<chapter>"


def describe(error: BaseException) -> str:
    """Return a one-line description of an error."""
    if isinstance(error, SyntaxError) and error.filename == CHAPTER:
        return f"This is not valid Python: {error.msg}."
    return str(error) if isinstance(error, WitlessError) else f"{type(error).__name__}: {error}"


def line_of(error: BaseException) -> int | None:
    """Return the chapter's line that is nearest to where `error` arose."""
    if isinstance(error, SyntaxError) and error.filename == CHAPTER:
        return error.lineno
    lines = [
        line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == CHAPTER
    ]
    return lines[-1] if lines else None


def checksum(shown: CellOutputs) -> int:
    """Hash a cell's outputs, to compare the browser's with the build's. A panel counts by its key."""
    keys = (each.get("data", {}).get(PANEL, {}).get("key") or markup(each) for each in shown.outputs)
    return zlib.crc32("".join(keys).encode(errors="replace"))


def number_traces(validators: Any) -> None:
    """Number a FigureWidget's traces. With random ids, the browser's would never match the build's."""
    validators.uuid = SimpleNamespace(uuid4=map("trace-{}".format, itertools.count()).__next__)


class Cells:
    """One chapter's run. It takes over the process's output and some of its imports, so make only one.

    `open_panel(key, panel, in_cell)` hears of each panel that is shown, and returns its first view.
    """

    def __init__(self, open_panel: Callable[[str, Panel, bool], str]) -> None:
        self.names: dict[str, Any] = {}
        self.forget_names()
        self.router = Router()
        self.comms = Comms(self.router)
        self.shown: dict[int, CellOutputs] = {}
        self._open_panel = open_panel
        self._number, self._turns = 0, itertools.count()
        self._shell: Any = None
        hooks: dict[str, Callable[[Any], None]] = {
            "IPython": self._start_shell,
            "comm": self.comms.install,
            "plotly.io": self._catch_plotly,
            "_plotly_utils.basevalidators": number_traces,
        }
        sys.meta_path.insert(0, AfterImport(hooks))
        self.on_glue: Callable[[str, Any], None] = lambda name, value: None
        # The real module needs Sphinx, which no browser has.
        sys.modules["myst_nb"] = stand_in = ModuleType("myst_nb")
        vars(stand_in)["glue"] = self._glue

    def _glue(self, name: str, variable: Any, display: bool = True) -> None:
        self.on_glue(name, variable)
        if display:
            self.display(variable)

    def forget_names(self) -> None:
        self.names.clear()
        self.names |= {"__name__": "__main__", "display": self.display, "get_ipython": self._ipython}

    async def run(
        self, number: int, source: str, line: int, *, may_raise: bool = False, shows: bool = True
    ) -> None:
        """Run a cell whose first line is the chapter's `line`, and keep what it shows in `shown[number]`.

        Unless it `shows`, an expression at its end is skipped.
        """
        self._number, self._turns = number, itertools.count()
        self.shown[number] = CellOutputs()
        self.comms.begin_cell(number)
        with self.router.into(Area(self.shown[number])):
            try:
                await self._execute(source, line, shows)
            except Exception as error:
                if not may_raise:
                    raise
                self.router.error(error)
            if self._shell:
                self._shell.events.trigger("post_execute")

    async def _execute(self, source: str, line: int, shows: bool = True) -> None:
        try:
            statements = ast.parse("\n" * (line - 1) + source, CHAPTER).body
        except SyntaxError:
            statements = ast.parse("\n" * (line - 1) + self._ipython().transform_cell(source), CHAPTER).body
        last = statements[-1] if statements else None
        if not isinstance(last, ast.Expr):
            await self._evaluate(ast.Module(statements, []), "exec")
            return
        await self._evaluate(ast.Module(statements[:-1], []), "exec")
        value = await self._evaluate(ast.Expression(last.value), "eval") if shows else None
        after = source.encode().split(b"\n")[(last.end_lineno or line) - line :] or [b""]
        if value is not None and not after[0][last.end_col_offset :].strip().startswith(b";"):
            self.display(value)

    async def _evaluate(self, tree: ast.Module | ast.Expression, mode: str) -> Any:
        code = compile(tree, CHAPTER, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        value = eval(code, self.names)
        return await value if code.co_flags & inspect.CO_COROUTINE else value

    def evaluate(self, expression: str, line: int) -> Any:
        return eval(compile("\n" * (line - 1) + expression.strip(), CHAPTER, "eval"), self.names)

    def display(self, *things: Any, **options: Any) -> Any:
        if self._shell or options:
            return importlib.import_module("IPython.display").display(*things, **options)
        for thing in things:
            if bundle := self._own_bundle(thing):
                self.router.display(bundle)
            else:
                importlib.import_module("IPython.display").display(thing)
        return None

    def _own_bundle(self, thing: Any) -> dict[str, Any] | None:
        """Return the MIME bundle of anything that can be shown without IPython, or else None."""
        if isinstance(thing, Panel):
            key = f"{self._number}-{next(self._turns)}"
            in_cell = bool(self.router.cell) and not self.router.captures
            return {PANEL: {"key": key, "opening": self._open_panel(key, thing, in_cell)}}
        if isinstance(thing, Html):
            return {EXHIBIT: thing._repr_html_()}
        if type(thing) in (str, int, float, bool):
            return {"text/plain": repr(thing)}
        plotly = sys.modules.get("plotly.basedatatypes")
        if plotly and isinstance(thing, plotly.BaseFigure) and not hasattr(thing, "comm"):
            return {PLOTLY: json.loads(thing.to_json())}
        return None

    def _ipython(self) -> Any:
        """Return the IPython shell, which starts when IPython is first imported."""
        importlib.import_module("IPython")
        return self._shell

    def _start_shell(self, _: object) -> None:
        from witless_widgets.site.runtime import shell

        self._shell = shell.start(self.names, self.router, self._own_bundle)

    def _catch_plotly(self, plotly_io: Any) -> None:
        """Make `figure.show()` display the figure, where it would look for a notebook or open a browser."""

        def show(fig: Any, renderer: object = None, validate: bool = True, **options: Any) -> None:
            figure = json.loads(plotly_io.to_json(fig, validate=validate))
            size = {side: options[side] for side in ("width", "height") if side in options}
            figure |= {"layout": figure.get("layout", {}) | size, "config": options.get("config") or {}}
            self.router.display({PLOTLY: figure})

        plotly_io.show = show
