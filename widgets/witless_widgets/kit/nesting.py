"""A panel that can give its place to another for a while."""

import math
from typing import Any

from witless_widgets.kit.actions import action
from witless_widgets.kit.html import Child
from witless_widgets.kit.jobs import Task
from witless_widgets.kit.panel import Panel
from witless_widgets.kit.parts import button


class Host(Panel):
    """While it has a `guest`, that is what the reader sees and uses, and the host's own work waits."""

    guest: Panel | None = None
    back_label = "Back"
    _job: Task | None = None

    @property
    def job(self) -> Task | None:
        return self.guest.job if self.guest else self._job

    @job.setter
    def job(self, job: Task | None) -> None:
        self._job = job

    @action
    def dismiss(self) -> None:
        self.guest = None

    def set(self, **values: Any) -> None:
        if self.guest:
            self.guest.set(**values)
        else:
            super().set(**values)

    def do(self, name: str, *arguments: Any) -> None:
        if self.guest and name != "dismiss":
            self.guest._effects = self._effects
            self.guest.do(name, *arguments)
        else:
            super().do(name, *arguments)

    def work(self, seconds: float = math.inf) -> None:
        if self.guest:
            self.guest.work(seconds)
        else:
            super().work(seconds)

    def wake_after(self) -> int | None:
        return self.guest.wake_after() if self.guest else None

    def wake(self) -> None:
        if self.guest:
            self.guest.wake()

    def guest_body(self, guest: Panel) -> Child:
        return button(self.back_label, "dismiss"), guest.body()
