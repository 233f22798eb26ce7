"""Long work, done a slice at a time so that every widget on the page gets its turn."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from witless_widgets.kit.html import Html, tag
from witless_widgets.kit.parts import button

SLICE_SECONDS = 0.05


@dataclass
class Job:
    """`steps` does a little work between yields, and yields the share done when it knows it."""

    steps: Iterator[float | None]
    label: str
    can_cancel: bool
    done: float | None = None

    def advance(self, seconds: float = SLICE_SECONDS) -> bool:
        """Work for about `seconds`, and say whether any is left."""
        stop = time.perf_counter() + seconds
        for done in self.steps:
            self.done = done
            if time.perf_counter() >= stop:
                return True
        return False

    def draw(self) -> Html:
        bar = tag("progress", value=self.done and round(self.done, 3), max=1, aria_label=self.label)
        stop = button("Cancel", "cancel") if self.can_cancel else None
        return tag("div", tag("span", self.label), bar, stop, class_="w-progress")
