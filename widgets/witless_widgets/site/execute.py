"""Runs one chapter for the build, in a process of its own: steps come in as JSON, results go to a file."""

import ast
import json
import sys
import traceback
from pathlib import Path
from typing import Any

from witless import WitlessError
from witless_widgets.kit import Html, Panel, book_rules, join, mark, tag
from witless_widgets.kit.charts import figure_markup
from witless_widgets.kit.conversation import Conversation
from witless_widgets.kit.marks import Mark, rule_text
from witless_widgets.site import portability
from witless_widgets.site.runtime.cells import CHAPTER, Cells, Printed


def _is_widget(thing: object) -> bool:
    return "ipywidgets" in sys.modules and isinstance(thing, sys.modules["ipywidgets"].DOMWidget)


def _still(thing: Any) -> Html:
    if hasattr(thing, "to_plotly_json"):
        thing = figure_markup(json.loads(thing.to_json()))
    if hasattr(thing, "_repr_html_"):
        markup = Html(thing._repr_html_())
        return markup if isinstance(thing, Html) else tag("div", markup, class_="witless")
    return tag("pre", thing if isinstance(thing, Printed) else repr(thing), class_="printed", tabindex=0)


def _quote(cells: Cells, step: dict[str, Any]) -> Html:
    if step["kind"] == "mark":
        return mark(step["source"], book_rules())
    if step["kind"] == "rule":
        value = rule_text(book_rules().value(step["source"]))
    else:
        value = cells.evaluate(step["source"], step["line"])
    if isinstance(value, Mark):
        return value
    return tag("span", value if isinstance(value, str) else str(value), class_="w-quote")


class Run:
    def __init__(self, libraries: list[str]) -> None:
        self.cells = Cells()
        self.comms = None
        self.line = 1
        if "ipywidgets" in libraries:
            from witless_widgets.site.runtime.comms import Comms

            self.comms = Comms()

    def cell(self, number: int, step: dict[str, Any]) -> list[Any]:
        self.line = step["line"]
        if self.comms:
            self.comms.begin_cell(number)
        return self.cells.run(step["source"], step["line"])

    def chapter(self, steps: list[dict[str, Any]]) -> dict[str, Any]:
        outputs, again = [], []
        any_live = False
        for number, step in enumerate(steps):
            self.line = step["line"]
            if step["kind"] != "cell":
                outputs.append(_quote(self.cells, step))
                continue
            shown = self.cell(number, step)
            live = any(isinstance(thing, Panel) or _is_widget(thing) for thing in shown)
            if live and "build-only" in step["tags"]:
                raise WitlessError("This cell shows a widget, which the browser must run. Remove build-only.")
            any_live |= live
            outputs.append(self._drawn(number, shown))
            lone = [type(statement) for statement in ast.parse(step["source"]).body] == [ast.Expr]
            if live or not ("build-only" in step["tags"] or (shown and lone)):
                again.append({"number": number, "source": step["source"], "line": step["line"]})
        state = self.comms.states() if self.comms else None
        if any_live and any("build-only" in step["tags"] for step in steps):
            self._rehearse(again)
        return {"outputs": outputs, "cells": again if any_live else [], "state": state}

    def _drawn(self, number: int, shown: list[Any]) -> Html:
        widgets = self.comms.states()["state"] if self.comms else {}
        if any(widget["model_name"] == "OutputModel" for widget in widgets.values()):
            raise WitlessError(portability.frozen("Output"))
        parts, turn = [], 0
        for thing in shown:
            if isinstance(thing, Panel):
                thing.work()
                opening = Conversation(thing).opening()
                parts.append(tag("div", opening, class_="w-host", data_panel=f"{number}-{turn}"))
                turn += 1
            elif _is_widget(thing):
                if not self.comms:
                    raise WitlessError("Import ipywidgets in this chapter, so that the site ships it.")
                parts.append(tag("div", class_="ipywidget", data_model=thing.model_id))
            else:
                parts.append(_still(thing))
        return join(parts)

    def _rehearse(self, again: list[dict[str, Any]]) -> None:
        """Run only what the browser will, in case it leans on a cell that the browser skips."""
        self.cells = Cells()
        try:
            for cell in again:
                self.cell(cell["number"], cell)
        except NameError as error:
            message = f"{error.name} comes from a build-only cell, which the browser skips. Remove that tag."
            raise WitlessError(message).with_traceback(error.__traceback__) from None


def main() -> None:
    request = json.loads(sys.stdin.buffer.read())
    sys.path.insert(0, "")
    run = Run(request["libraries"])
    try:
        result = run.chapter(request["steps"])
    except (Exception, SystemExit) as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == CHAPTER
        ]
        cause = str(error) if isinstance(error, WitlessError) else f"{type(error).__name__}: {error}"
        result = {"fault": cause, "line": lines[-1] if lines else run.line}
    Path(sys.argv[1]).write_text(json.dumps(result, default=list), encoding="utf-8")


if __name__ == "__main__":
    main()
