"""Routes what a chapter prints and displays to its cell, or to the `Output` widget that is capturing."""

import io
import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

# One of a notebook's outputs, in the notebook format.
Output = dict[str, Any]


def find_widget(model_id: str) -> Any:
    """Return the ipywidget with this id, or None if it has been closed."""
    ipywidgets = sys.modules["ipywidgets"]
    found = ipywidgets.widget_serialization["from_json"](f"IPY_MODEL_{model_id}", None)
    return found if isinstance(found, ipywidgets.Widget) else None


def merged(outputs: Iterable[Output]) -> list[Output]:
    """Return the outputs, with consecutive printing to one stream joined."""
    result: list[Output] = []
    for output in outputs:
        goes_on = result and output["output_type"] == "stream" and result[-1].get("name") == output["name"]
        result.append(output | {"text": result.pop()["text"] + output["text"]} if goes_on else output)
    return result


class Area:
    """Adds to and clears `holder.outputs`, where the holder is a cell or an `Output` widget."""

    def __init__(self, holder: Any) -> None:
        self.holder = holder
        self._clears_at_next = False

    def add(self, output: Output) -> None:
        before = () if self._clears_at_next else self.holder.outputs
        self._clears_at_next = False
        self.holder.outputs = tuple(merged((*before, output)))

    def clear(self, wait: bool) -> None:
        self._clears_at_next = wait
        if not wait:
            self.holder.outputs = ()

    def update(self, output: Output) -> None:
        """Put `output` in place of each one with its display id."""
        self.holder.outputs = tuple(
            output if each.get("transient") == output["transient"] else each for each in self.holder.outputs
        )


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str, router: "Router") -> None:
        self.name, self._router = name, router

    def write(self, text: str) -> int:
        self._router.write(self.name, text)
        return len(text)

    def flush(self) -> None:
        self._router.flush()


class Router:
    """Replaces `sys.stdout` and `sys.stderr`. Output outside any area goes to the real stderr."""

    # A loop that prints is shown this often, and not once a line.
    print_seconds = 0.05

    def __init__(self) -> None:
        self.cell: Area | None = None
        self.captures: list[Area] = []
        self._by_display_id: dict[str, list[Area]] = {}
        self._console: TextIO = sys.stderr
        self._stream, self._text, self._flushed_at = "stdout", "", 0.0
        sys.stdout, sys.stderr = _Stream("stdout", self), _Stream("stderr", self)

    @property
    def _area(self) -> Area | None:
        return self.captures[-1] if self.captures else self.cell

    @contextmanager
    def into(self, cell: Area | None) -> Iterator[None]:
        self.cell = cell
        try:
            yield
        finally:
            self.flush()
            self.cell = None

    def write(self, stream: str, text: str) -> None:
        # A cell's warnings are for its author. Voilà leaves them out too.
        if not self._area or (stream == "stderr" and not self.captures):
            self._console.write(text)
            return
        if stream != self._stream:
            self.flush()
        self._stream, self._text = stream, self._text + text
        if text.endswith("\n") and time.monotonic() - self._flushed_at > self.print_seconds:
            self.flush()

    def flush(self) -> None:
        text, self._text = self._text, ""
        if text and self._area:
            self._area.add({"output_type": "stream", "name": self._stream, "text": text})
            self._flushed_at = time.monotonic()

    def display(self, data: dict[str, Any], metadata: Any = None, display_id: str | None = None) -> None:
        output = _display_data(data, metadata, display_id)
        self.flush()
        if self._area:
            self._area.add(output)
            if display_id:
                self._by_display_id.setdefault(display_id, []).append(self._area)

    def update(self, data: dict[str, Any], metadata: Any, display_id: str) -> None:
        for area in self._by_display_id.get(display_id, ()):
            area.update(_display_data(data, metadata, display_id))

    def clear(self, wait: bool) -> None:
        self.flush()
        if self._area:
            self._area.clear(wait)

    def error(self, error: BaseException) -> None:
        self.flush()
        name = type(error).__name__
        if self._area:
            self._area.add({"output_type": "error", "ename": name, "evalue": str(error), "traceback": []})
        else:
            print(f"{name}: {error}", file=self._console)


def _display_data(data: dict[str, Any], metadata: Any, display_id: str | None) -> Output:
    output = {"output_type": "display_data", "data": data, "metadata": metadata or {}}
    return output | {"transient": {"display_id": display_id}} if display_id else output


class CellOutputs:
    """Holds a cell's outputs, and calls `on_change` when they change, as through a display handle."""

    def __init__(self) -> None:
        self._outputs: tuple[Output, ...] = ()
        self.on_change: Callable[[], None] = lambda: None

    @property
    def outputs(self) -> tuple[Output, ...]:
        return self._outputs

    @outputs.setter
    def outputs(self, outputs: tuple[Output, ...]) -> None:
        self._outputs = outputs
        self.on_change()


def to_json(value: Any) -> str:
    """Serialize anything that a kernel could send, including dates and any number or collection."""
    try:
        return json.dumps(value, default=_plain, allow_nan=False)
    except ValueError:
        # JSON has no NaN and no infinity.
        return json.dumps(json.loads(json.dumps(value, default=_plain), parse_constant=lambda _: None))


def _plain(value: Any) -> Any:
    if hasattr(value, "isoformat"):
        return value.isoformat()
    if hasattr(value, "tolist"):
        return value.tolist()
    return float(value) if hasattr(value, "__float__") else list(value)
