"""A clock and a track as widgets of their own, which keep their ticks between visits."""

from collections.abc import Sequence
from typing import Any

from witless.errors import check_range
from witless.files import slug
from witless_widgets.kit.actions import action
from witless_widgets.kit.html import Child, Html, tag
from witless_widgets.kit.panel import Panel
from witless_widgets.kit.parts import button, row, stack
from witless_widgets.kit.pieces.tracks import MAX_BOXES, Box, clock_html, track_html


class _Counter(Panel):
    def __init__(
        self,
        title: str = "",
        size: int | str | Sequence[Box | str | int] = 6,
        *,
        ticked: int = 0,
        full: str = "",
        **arguments: Any,
    ) -> None:
        kind = type(self).__name__
        self._size, self._full = size, full
        self.storage_key = f"{kind.lower()}#{slug(title) or title}"
        self.restore_link(ticked)
        super().__init__(title=title or kind, **arguments)

    @property
    def _boxes(self) -> Any:
        return self.rules.value(self._size) if isinstance(self._size, str) else self._size

    @property
    def size(self) -> int:
        boxes = self._boxes
        return len(boxes) if isinstance(boxes, Sequence) else check_range("The size", boxes, 0, MAX_BOXES)

    @property
    def ticked(self) -> int:
        """Count the ticks on show. A house rule that shortens the counter hides ticks, and loses none."""
        return min(self._ticks, self.size)

    def _picture(self) -> Html:
        raise NotImplementedError

    @action
    def tick(self, ticks: int) -> None:
        check_range("The number of ticks", ticks, 0, self.size)
        if ticks < self.ticked:
            self.undoable(f"Went back from {self.ticked} to {ticks}.")
        self._ticks = ticks

    @action
    def advance(self) -> None:
        self._ticks = max(self._ticks, min(self._ticks + 1, self.size))

    def link_state(self) -> int:
        return self._ticks

    def restore_link(self, state: Any) -> None:
        self._ticks = check_range("The number of ticks", state, 0, MAX_BOXES)

    def summary(self) -> str:
        count = f"{self.ticked} of {self.size}"
        return f"{count}. {self._full}" if self._full and self.ticked == self.size else count

    def view(self) -> Child:
        buttons = row(
            button("Tick", "advance", primary=True, repeats=True, disabled=self.ticked == self.size),
            button("Clear", "tick", 0, disabled=not self.ticked),
        )
        beside = stack(tag("p", self.summary(), class_="w-result"), buttons)
        return tag("div", self._picture(), beside, class_="w-counter")


class Clock(_Counter):
    """A progress clock. `size` is its number of segments, or the key of the rule that gives the number.

    `full` is the sentence that it shows once every segment is filled.
    """

    def _picture(self) -> Html:
        return clock_html(self.size, self.ticked, label=f"{self.title}: {self.summary()}", action="tick")


class Track(_Counter):
    """Boxes to tick. It takes the arguments of `Clock`; `size` may also list words for the boxes."""

    def _picture(self) -> Html:
        return track_html(self._boxes, self.ticked, label=f"{self.title}: {self.summary()}", action="tick")
