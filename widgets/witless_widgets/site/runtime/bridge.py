"""The Python end of the browser's worker. Every message crosses as JSON text."""

import importlib
import json
import os
import pkgutil
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from witless import load_rules
from witless.rules.games import installed_games
from witless.rules.in_force import RULES_VARIABLE, this_python
from witless_widgets.kit.conversation import Conversation
from witless_widgets.kit.panel import Panel
from witless_widgets.site.runtime.cells import Cells, checksum
from witless_widgets.site.runtime.imports import OnDemand
from witless_widgets.site.runtime.markup import markup
from witless_widgets.site.runtime.missing import describe_in_browser, explain_missing_files
from witless_widgets.site.runtime.outputs import to_json

# The class that does the work of each of the worker's modes. A fourth mode, `snapshot`, only calls `preload`.
_MODES = {"page": "bridge:Bridge", "text": "text:TextBridge", "editor": "editor:EditorBridge"}


def preload(modules: list[str]) -> None:
    """Import `modules` and read the default rules of their games, so that a memory snapshot holds both."""
    for module in modules:
        # A snapshot holds no library, so a module that imports one is left for its own page.
        with suppress(ModuleNotFoundError):
            importlib.import_module(module)
    for name, game in installed_games().items():
        if game.schema.partition(":")[0] in sys.modules:
            getattr(load_rules(), name)


def own_modules() -> str:
    """Return the names of the imported modules of Witless, as JSON."""
    return json.dumps([name for name in sys.modules if name.split(".")[0] in ("witless", "witless_widgets")])


def connect(mode: str, page_json: str, post: Callable[[str], None]) -> "Bridge":
    """Prepare this Python for a page, and return the bridge for the worker's `mode`."""
    page = json.loads(page_json)
    # A snapshot freezes the generator, and every visit would roll the same dice.
    random.seed()
    sys.meta_path.append(OnDemand(page["archives"]))
    explain_missing_files()
    os.environ[RULES_VARIABLE] = page["rules"]
    this_python.book_id = page.get("book", "")
    bridge: Bridge = pkgutil.resolve_name(f"{__package__}.{_MODES[mode]}")(page, post)
    return bridge


class Bridge:
    """Runs a page's cells again, and then answers its panels and ordinary widgets."""

    def __init__(self, page: dict[str, Any], post: Callable[[str], None]) -> None:
        self._page = page
        self._post = post
        self._panels: dict[str, Conversation] = {}

    @cached_property
    def _cells(self) -> Cells:
        return Cells(self._open_panel)

    def _open_panel(self, key: str, panel: Panel, in_cell: bool) -> str:
        # The first view of a cell's own panel is on the page already.
        self._panels[key] = Conversation(panel, drawn=in_cell)
        return "" if in_cell else self._panels[key].opening()

    async def start(self) -> None:
        """Run the cells, and tell the page of any that fails or shows something other than it did."""
        cells, failures = self._cells, {}
        for cell in self._page["cells"]:
            try:
                await cells.run(cell["number"], cell["source"], cell["line"], may_raise=cell["mayRaise"])
            except (Exception, SystemExit) as error:
                failures[cell["number"]] = describe_in_browser(error)
        cells.comms.connect(self._send)
        for cell in self._page["cells"]:
            number = cell["number"]
            if number in failures:
                self._send({"type": "cell failed", "number": number, "cause": failures[number]})
            elif cell["checksum"] is not None:
                cells.shown[number].on_change = partial(self._send_cell, number)
                if checksum(cells.shown[number]) != cell["checksum"]:
                    self._send_cell(number)

    def _send_cell(self, number: int) -> None:
        outputs = self._cells.shown[number].outputs
        self._send({"type": "cell changed", "number": number, "markup": "".join(map(markup, outputs))})

    def _send(self, message: dict[str, Any]) -> None:
        self._post(to_json(message))

    def hear(self, message_json: str) -> None:
        message = json.loads(message_json)
        reply: Any = None
        try:
            if message["type"] == "comm":
                self._cells.comms.deliver(message["id"], message["data"], message["buffers"])
            elif conversation := self._panels.get(message["panel"]):
                reply = conversation.answer(message["events"])
        finally:
            self._reply(message, reply)

    def _reply(self, message: dict[str, Any], reply: Any) -> None:
        self._send({"type": "done", "ticket": message["ticket"], "reply": reply})
