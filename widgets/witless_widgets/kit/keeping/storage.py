"""Python's copy of what the browser stores for one panel. The page owns storage and Undo: see js/kept.js."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from witless import WitlessError

Read = TypeVar("Read")

RULES = "rules"
# The page stores this key apart for each panel in each tab, and forgets it with the tab.
TAB = "tab"
# Among a panel's `shared_keys`, this stands for every key.
EVERYTHING = "*"
UNREADABLE = ".unreadable"
# js/history.js puts this before the sentence of a step that undid another.
UNDONE = "Undone: "


def read_shared(shared: dict[str, str | None], key: str, read: Callable[[str], Read]) -> Read | None:
    """Parse a shared key's text with `read`. A text that `read` refuses is set aside, and counts as none."""
    text = shared.get(key)
    try:
        return read(text) if text else None
    except WitlessError:
        shared[key + UNREADABLE] = text
        return None


@dataclass(frozen=True)
class Step:
    """A change that can be undone: what it `said`, the panel it was made `by`, and the `keys` it replaced.

    The Undo button is `offered` until one of the keys changes again.
    """

    number: int
    said: str
    by: str
    offered: bool
    keys: Sequence[str]


class Storage:
    """Holds the stored `texts` and the `steps` that the page has reported, and collects requests for it."""

    def __init__(self) -> None:
        self.texts: dict[str, str | None] = {}
        # Latest first.
        self.steps: list[Step] = []
        self._requests: dict[str, Any] = {}

    def write(self, key: str, text: str | None) -> None:
        self.texts[key] = self._requests.setdefault("store", {})[key] = text

    def remember(self, before: Mapping[str, str | None], said: str, by: str) -> None:
        """Ask the page to keep `before`, the texts that are about to be replaced, as one step to undo."""
        self._requests.setdefault("steps", []).append({"before": before, "said": said, "by": by})

    def stop_offering(self, key: str) -> None:
        """Ask the page to withdraw the Undo button for a key. Its earlier versions stay on the list."""
        if any(step.offered and key in step.keys for step in self.steps):
            self._requests.setdefault("edited", []).append(key)

    def undo(self, step: Step, by: str) -> None:
        """Ask the page to bring back a step's texts. It then reports them like any other change."""
        self._requests["undo"] = {"number": step.number, "by": by}

    def take_requests(self) -> dict[str, Any]:
        """Return the requests made since the last call, as part of a reply."""
        requests, self._requests = self._requests, {}
        return {"store": {}} | requests
