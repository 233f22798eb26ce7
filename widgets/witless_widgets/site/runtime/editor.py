"""Runs a reader's edited code. It has a worker to itself, so Stop can end it and harm no other widget."""

import asyncio
import itertools
import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from witless import WitlessError
from witless_widgets.kit import Panel
from witless_widgets.site.runtime.bridge import Bridge
from witless_widgets.site.runtime.cells import Cells, line_of
from witless_widgets.site.runtime.edits import Cell, as_chapter, needed_by
from witless_widgets.site.runtime.markup import markup
from witless_widgets.site.runtime.missing import describe_in_browser
from witless_widgets.site.runtime.outputs import CellOutputs, Output, Router
from witless_widgets.site.runtime.text import use_house_rules

# Of what a run shows, only the end is kept.
MOST_OUTPUTS = 100
MOST_CHARACTERS = 20_000
_LEFT_OUT = "[Earlier output is left out.]\n"
# The first outputs go to the page at once, since an endless loop may follow. Later ones go this often.
_PROMPT_OUTPUTS = 50
_SHOW_SECONDS = 0.2


def _no_input(*_: object) -> str:
    raise WitlessError("A chapter cannot wait for typing. Give your function controls with explore().")


def _printed(text: str) -> Output:
    return {"output_type": "stream", "name": "stdout", "text": text}


def _shortened(outputs: tuple[Output, ...]) -> tuple[Output, ...]:
    """Return the last of the outputs, within the limits on their number and length."""
    if len(outputs) > MOST_OUTPUTS:
        outputs = _printed(_LEFT_OUT), *outputs[1 - MOST_OUTPUTS :]
    return tuple(
        each | {"text": _LEFT_OUT + each["text"][len(_LEFT_OUT) - MOST_CHARACTERS :]}
        if len(each.get("text", "")) > MOST_CHARACTERS
        else each
        for each in outputs
    )


class _EditorCells(Cells):
    """Runs cells with or without IPython, which a site has only if one of its chapters needs it."""

    has_ipython = False
    _shell: Any = None
    watch: Callable[[CellOutputs], None] | None = None

    def forget_names(self) -> None:
        # The widgets of earlier runs go on using the old names.
        self.names = {}
        super().forget_names()
        self.names["input"] = _no_input
        if self._shell:
            self._shell.user_ns = self.names

    async def _execute(self, source: str, line: int, shows: bool = True) -> None:
        if self.watch:
            self.watch(self.shown[self._number])
        await super()._execute(source, line, shows)

    def display(self, *things: Any, **options: Any) -> Any:
        if self.has_ipython:
            return super().display(*things, **options)
        for thing in things:
            rich = hasattr(thing, "_repr_html_") and not isinstance(thing, type)
            bundle = self._own_bundle(thing)
            self.router.display(
                bundle or ({"text/html": thing._repr_html_()} if rich else {"text/plain": repr(thing)})
            )
        return None

    def _ipython(self) -> Any:
        return super()._ipython() if self.has_ipython else SimpleNamespace(transform_cell=str)


class EditorBridge(Bridge):
    """Answers the editor's `run` and `save`, and then the widgets that a run has shown."""

    def __init__(self, page: dict[str, Any], post: Callable[[str], None]) -> None:
        super().__init__(page, post)
        # Rules that cannot be read leave the book's in force, as they do in its widgets.
        self._follows = False
        with suppress(WitlessError):
            use_house_rules(self._page["rulesInForce"])
            self._follows = bool(self._page["rulesInForce"])
        # Widgets are named after their cell's number, so every run of a cell has a new one.
        self._numbers = itertools.count()
        self.running: asyncio.Future[None] | None = None

    @cached_property
    def _cells(self) -> _EditorCells:
        cells = _EditorCells(self._open_panel)
        cells.has_ipython = "IPython" in self._page["archives"]
        return cells

    def _open_panel(self, key: str, panel: Panel, in_cell: bool) -> str:
        # A link could not rebuild it, and it must neither show nor replace what the reader has kept.
        vars(panel).update(can_link=False, storage_key=None)
        return super()._open_panel(key, panel, in_cell=False)

    def hear(self, message_json: str) -> None:
        message = json.loads(message_json)
        cells = [Cell(**each) for each in message.get("cells", ())]
        if message["type"] == "run":
            self.running = asyncio.ensure_future(self._answer_run(message, cells))
        elif message["type"] == "save":
            self._reply(message, as_chapter(message["title"], cells))
        else:
            super().hear(message_json)

    async def _answer_run(self, message: dict[str, Any], cells: list[Cell]) -> None:
        reply = await self._run(needed_by([message["number"]], cells))
        self._reply(message, reply | {"houseRules": self._follows})

    async def _run(self, cells: list[Cell]) -> dict[str, Any]:
        """Run them on fresh names, as a build would. Only the last one's results are shown."""
        self._cells.forget_names()
        first_lines = list(itertools.accumulate((cell.source.count("\n") + 1 for cell in cells), initial=1))
        reply: dict[str, Any] = {"ran": [cell.number for cell in cells], "markup": "", "fault": None}
        for cell, first_line in zip(cells, first_lines, strict=False):
            number, is_last = next(self._numbers), cell is cells[-1]
            self._cells.watch = self._watch if is_last else None
            self._send({"type": "running", "number": cell.number})
            try:
                try:
                    await self._cells.run(number, cell.source, first_line, may_raise=cell.may_raise)
                finally:
                    shown = self._cells.shown.pop(number)
                    reply["markup"] = "".join(map(markup, shown.outputs)) if is_last else ""
            except BaseException as error:
                line = line_of(error) or first_line
                place = sum(first <= line for first in first_lines[:-1]) - 1
                where = {"number": cells[place].number, "line": line - first_lines[place] + 1}
                return reply | {"fault": where | {"cause": describe_in_browser(error)}}
        return reply

    def _watch(self, shown: CellOutputs) -> None:
        """Send the page what a cell shows while it is still running."""
        changes, sent_at = itertools.count(), 0.0
        router = self._cells.router
        router.print_seconds = -1

        def send() -> None:
            nonlocal sent_at
            if (short := _shortened(shown.outputs)) != shown.outputs:
                shown.outputs = short
                return
            if next(changes) > _PROMPT_OUTPUTS:
                router.print_seconds = Router.print_seconds
                if time.monotonic() - sent_at < _SHOW_SECONDS:
                    return
            self._send({"type": "shown", "markup": "".join(map(markup, shown.outputs))})
            sent_at = time.monotonic()

        shown.on_change = send
