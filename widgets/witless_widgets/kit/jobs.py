"""A panel's long work, done a slice at a time so that every widget on the page gets its turn."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass

from witless_widgets.kit.actions import action
from witless_widgets.kit.html import Html, tag
from witless_widgets.kit.parts import button

SLICE_SECONDS = 0.05


@dataclass
class Task:
    """A job under way, with its progress bar. `steps` is a `witless.jobs.Job`, or may yield `None`."""

    steps: Iterator[float | None]
    label: str
    can_cancel: bool
    done: float | None = None

    def advance(self, seconds: float = SLICE_SECONDS) -> bool:
        """Work for about `seconds`, and return whether any is left."""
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


class Work:
    """What a panel does between the reader's presses: one job at a time, or something on a timer."""

    job: Task | None = None

    def start(self, steps: Iterator[float | None], label: str, *, can_cancel: bool = True) -> None:
        """Begin long work, in place of any under way."""
        self.job = Task(steps, label, can_cancel)

    @action
    def cancel(self) -> None:
        self.job = None

    def progress(self) -> Html | None:
        return self.job.draw() if self.job else None

    def work(self, seconds: float = math.inf) -> None:
        """Advance the job under way: to its end, unless `seconds` run out."""
        while job := self.job:
            unfinished = False
            try:
                unfinished = job.advance(seconds)
            finally:
                if not unfinished and self.job is job:
                    self.job = None
            if unfinished:
                return

    def wake_after(self) -> int | None:
        """Return the milliseconds until `wake` should be called, while something is playing."""
        return None

    def wake(self) -> None:
        """Take the next step, now that the time from `wake_after` has passed."""
