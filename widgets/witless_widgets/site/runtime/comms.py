"""Comms for ordinary ipywidgets, carried by a plain function in place of a kernel.

Each widget's id is its cell and its turn in that cell. The build and the browser run the same cells, so
the browser's widgets take over the models that the page drew from the build's saved state.
"""

import base64
import itertools
import uuid
from collections.abc import Callable, Iterator
from typing import Any

import comm
from comm.base_comm import BaseComm


class Comms:
    """Silent while the cells run, since the page has already drawn what they make."""

    def __init__(self) -> None:
        self._ids: Iterator[str] = iter(())
        self._post: Callable[[dict[str, Any]], None] | None = None
        comms = self

        class PostedComm(BaseComm):
            def publish_msg(self, msg_type: str, *_: Any, **message: Any) -> None:
                if comms._post:
                    buffers = [base64.b64encode(each).decode() for each in message.get("buffers") or ()]
                    comms._post(
                        {"type": msg_type, "id": self.comm_id, "data": message["data"], "buffers": buffers}
                    )

        def create_comm(**arguments: Any) -> BaseComm:
            arguments["comm_id"] = next(comms._ids, None) or uuid.uuid4().hex
            return PostedComm(**arguments)

        comm.create_comm = create_comm

    @staticmethod
    def states() -> dict[str, Any]:
        """Every widget, in the form that a widget manager saves."""
        from ipywidgets import Widget

        return dict(Widget.get_manager_state())

    def connect(self, post: Callable[[dict[str, Any]], None]) -> None:
        """Tell the page how the widgets stand, and from now on of every change."""
        self._post, self._ids = post, iter(())
        post({"type": "states", "data": self.states()})

    def begin_cell(self, number: int) -> None:
        self._ids = (f"cell{number}-{turn}" for turn in itertools.count())

    @staticmethod
    def deliver(comm_id: str, data: Any, buffers: list[str]) -> None:
        if found := comm.get_comm_manager().comms.get(comm_id):
            decoded = [memoryview(base64.b64decode(each)) for each in buffers]
            found.handle_msg({"content": {"comm_id": comm_id, "data": data}, "buffers": decoded})
