"""The Python end of the browser's worker. Everything crosses as JSON text."""

from __future__ import annotations

import importlib
import json
import os
import random
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from witless import load_rules
from witless_widgets.kit.book import RULES_VARIABLE
from witless_widgets.kit.conversation import Conversation
from witless_widgets.kit.panel import Panel
from witless_widgets.site.runtime.cells import Cells
from witless_widgets.site.runtime.imports import OnDemand

if TYPE_CHECKING:
    from witless_widgets.site.runtime.comms import Comms


def warm(modules: list[str]) -> None:
    """Do what no page should have to do again, before a snapshot of the memory is taken."""
    for module in modules:
        importlib.import_module(module)
    load_rules()


class Bridge:
    """Runs a page's cells again, then answers its panels and ordinary widgets."""

    def __init__(self, page_json: str, post: Callable[[str], None]) -> None:
        page = json.loads(page_json)
        # A snapshot freezes the generator, and every visit would roll the same dice.
        random.seed()
        OnDemand(page["archives"]).install()
        os.environ[RULES_VARIABLE] = page["rules"]
        self._post = post
        self._comms: Comms | None = None
        self._panels: dict[str, Conversation] = {}
        cells = Cells()
        if "ipywidgets" in page["imports"]:
            from witless_widgets.site.runtime import comms

            self._comms = comms.Comms()
        for cell in page["cells"]:
            if self._comms:
                self._comms.begin_cell(cell["number"])
            panels = (each for each in cells.run(cell["source"], cell["line"]) if isinstance(each, Panel))
            for turn, panel in enumerate(panels):
                self._panels[f"{cell['number']}-{turn}"] = Conversation(panel, drawn=True)
        if self._comms:
            self._comms.connect(self._send)

    def _send(self, message: dict[str, Any]) -> None:
        self._post(json.dumps(message, default=list))

    def hear(self, message_json: str) -> None:
        message = json.loads(message_json)
        reply = None
        try:
            if message["type"] == "ask":
                reply = self._panels[message["panel"]].answer(message["events"])
            elif self._comms:
                self._comms.deliver(message["id"], message["data"], message["buffers"])
        finally:
            self._send({"type": "done", "ticket": message["ticket"], "reply": reply})
