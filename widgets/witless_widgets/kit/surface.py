"""The anywidget that carries a panel's conversation, under a kernel or inside an ipywidgets box."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from witless_widgets.kit.styles import widget_css


@cache
def _scripts() -> dict[str, str]:
    folder = files("witless_widgets.kit") / "js"
    return {each.name: each.read_text("utf-8") for each in folder.iterdir() if each.name.endswith(".js")}


class _Kit(anywidget.AnyWidget):
    """The scripts and styles that all surfaces share. It is never shown."""

    scripts: Any = traitlets.Dict().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    _shared: "_Kit | None" = None

    @classmethod
    def shared(cls) -> "_Kit":
        if cls._shared is None or cls._shared.comm is None:
            cls._shared = cls(scripts=_scripts(), _css=widget_css())
        return cls._shared


class Surface(anywidget.AnyWidget):
    html = traitlets.Unicode().tag(sync=True)
    kit = traitlets.Unicode().tag(sync=True)
    _esm = traitlets.Unicode().tag(sync=True)

    def __init__(self, html: str, answer: Callable[[Any], dict[str, Any]] | None = None) -> None:
        super().__init__(html=str(html), kit=_Kit.shared().model_id, _esm=_scripts()["loader.js"])
        self._answer = answer
        self.on_msg(self._on_message)

    def _on_message(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if "events" in message and self._answer:
            self.send({"id": message["id"], "reply": self._answer(message["events"])})
        elif "plotly" in message:
            script = (files("plotly") / "package_data" / "plotly.min.js").read_bytes()
            self.send({"id": message["id"]}, buffers=[script])
