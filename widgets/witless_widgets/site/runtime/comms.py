"""Carries the messages of ordinary ipywidgets through a plain function, in place of a kernel.

A widget's id is its cell, its turn in that cell, and its kind. The build and the browser run the same cells,
so the browser's widgets take over the models that the page drew from the build's saved state.
"""

import base64
import itertools
import sys
from collections.abc import Callable
from typing import Any

from witless_widgets.site.runtime.markup import markup
from witless_widgets.site.runtime.outputs import Area, Router, find_widget, merged

Message = dict[str, Any]


def _with_markup(state: dict[str, Any]) -> dict[str, Any]:
    """Return an Output widget's state with its outputs as markup."""
    return state | {"outputs": list(map(markup, merged(state["outputs"])))} if "outputs" in state else state


class Comms:
    """Sends nothing until `connect`, since the page has already drawn what the cells make."""

    def __init__(self, router: Router) -> None:
        self._router = router
        self._place, self._turns = "", itertools.count()
        self._post: Callable[[Message], None] | None = None
        self._output_areas: dict[str, Area | None] = {}
        self._anywidgets: list[str] = []
        # The script libraries that the widgets made so far call for.
        self.libraries: set[str] = set()

    def install(self, comm: Any) -> None:
        """Make the `comm` package create comms that publish through this object."""
        publish = self._publish

        class PostedComm(comm.base_comm.BaseComm):  # type: ignore[misc]
            def publish_msg(self, msg_type: str, data: Any = None, buffers: Any = None, **_: Any) -> None:
                publish(msg_type, self.comm_id, data or {}, buffers or ())

        def create_comm(**arguments: Any) -> PostedComm:
            state = (arguments.get("data") or {}).get("state", {})
            kind = state.get("_model_name")
            self.libraries.update(filter(None, [state.get("_model_module"), state.get("_view_module")]))
            arguments["comm_id"] = f"{self._place}-{next(self._turns)}-{kind}"
            if kind == "OutputModel":
                self._output_areas[arguments["comm_id"]] = None
            elif kind == "AnyModel":
                self._anywidgets.append(arguments["comm_id"])
            return PostedComm(**arguments)

        comm.create_comm = create_comm

    def _publish(self, kind: str, comm_id: str, data: Message, buffers: Any) -> None:
        is_output = comm_id in self._output_areas and "state" in data
        if is_output and data.get("method") == "update" and "msg_id" in data["state"]:
            self._capture(comm_id, bool(data["state"]["msg_id"]))
        if self._post:
            data = data | {"state": _with_markup(data["state"])} if is_output else data
            encoded = [base64.b64encode(each).decode() for each in buffers]
            self._post({"type": kind, "id": comm_id, "data": data, "buffers": encoded})

    def _capture(self, comm_id: str, begins: bool) -> None:
        """Start or stop sending output to an Output widget, as its `with` block begins or ends."""
        area = self._output_areas[comm_id] = self._output_areas[comm_id] or Area(find_widget(comm_id))
        others = [each for each in self._router.captures if each is not area]
        self._router.captures = [*others, area] if begins else others

    def begin_cell(self, number: int) -> None:
        self._place, self._turns = f"cell{number}", itertools.count()

    def states(self) -> dict[str, Any] | None:
        """Return every widget's state as a widget manager saves it, or None without ipywidgets."""
        if "ipywidgets" not in sys.modules:
            return None
        for widget in map(find_widget, list(self._anywidgets)):
            # A FigureWidget brings its state up to date only when it is asked to show itself.
            if hasattr(widget, "to_plotly_json"):
                widget._repr_mimebundle_()
        saved: dict[str, Any] = sys.modules["ipywidgets"].Widget.get_manager_state()
        for comm_id in self._output_areas.keys() & saved["state"].keys():
            saved["state"][comm_id]["state"] = _with_markup(saved["state"][comm_id]["state"])
        return saved

    def connect(self, post: Callable[[Message], None]) -> None:
        """Send the page every widget's state, and from now on every change."""
        if states := self.states():
            post({"type": "states", "data": states})
        self._post, self._place = post, "live"

    @staticmethod
    def deliver(comm_id: str, data: Any, buffers: list[str]) -> None:
        """Pass a message from the page to its widget."""
        if widget := find_widget(comm_id):
            decoded = [memoryview(base64.b64decode(each)) for each in buffers]
            widget.comm.handle_msg({"content": {"comm_id": comm_id, "data": data}, "buffers": decoded})
