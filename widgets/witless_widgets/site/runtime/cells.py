"""Runs code cells in one namespace, and gathers what each shows."""

import ast
import io
import sys
from contextlib import redirect_stdout
from typing import Any

from witless_widgets.site.runtime import standins

CHAPTER = "<chapter>"


class Printed(str):
    """What a cell printed."""

    __slots__ = ()


class Cells:
    def __init__(self) -> None:
        self.names: dict[str, Any] = {"__name__": "__main__", "display": self.display}
        self._shown: list[Any] = []
        self._printed = io.StringIO()
        standins.install(self.display)

    def display(self, *things: Any, **_: Any) -> None:
        if text := self._printed.getvalue():
            self._shown.append(Printed(text))
            self._printed.seek(0)
            self._printed.truncate()
        self._shown += things

    def run(self, source: str, line: int) -> list[Any]:
        """What the cell displays or prints, then its last value. `line` is its first in the chapter."""
        self._shown = []
        statements = ast.parse("\n" * (line - 1) + source, CHAPTER).body
        with redirect_stdout(self._printed):
            for statement in statements:
                if statement is statements[-1] and isinstance(statement, ast.Expr):
                    value = eval(compile(ast.Expression(statement.value), CHAPTER, "eval"), self.names)
                    if value is not None and not source.rstrip().endswith(";"):
                        self.display(value)
                else:
                    exec(compile(ast.Module([statement], []), CHAPTER, "exec"), self.names)
                self._catch_plotly()
        self.display()
        return self._shown

    def evaluate(self, expression: str, line: int) -> Any:
        return eval(compile("\n" * (line - 1) + expression.strip(), CHAPTER, "eval"), self.names)

    def _catch_plotly(self) -> None:
        """`figure.show()` would look for a notebook or open a browser."""
        if "plotly" in sys.modules:
            from plotly.basedatatypes import BaseFigure

            BaseFigure.show = lambda figure, *_, **__: self.display(figure)
