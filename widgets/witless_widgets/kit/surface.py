"""The anywidget that carries a panel's conversation, under a kernel or inside an ipywidgets box."""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from witless_widgets.kit.styles import widget_css

# In the order of their imports. A widget's module must be one file, and Lab needs no Node to bundle it.
_SCRIPTS = ("morph", "storage", "kept", "drafts", "presses", "charts", "inputs", "panel", "surface")


@cache
def _module() -> str:
    folder = files("witless_widgets.kit") / "js"
    source = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    return re.sub(r"^import .*\n", "", source, flags=re.MULTILINE)


class Surface(anywidget.AnyWidget):
    html = traitlets.Unicode().tag(sync=True)
    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)

    def __init__(self, html: str, answer: Callable[[Any], dict[str, Any]] | None = None) -> None:
        # The one id makes the page keep one copy of the styles.
        super().__init__(html=str(html), _esm=_module(), _css=widget_css(), _anywidget_id="witless")
        self._answer = answer
        self.on_msg(self._heard)

    def _heard(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if "events" in message and self._answer:
            self.send({"id": message["id"], "reply": self._answer(message["events"])})
        elif "plotly" in message:
            script = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
            self.send({"id": message["id"]}, buffers=[script])
