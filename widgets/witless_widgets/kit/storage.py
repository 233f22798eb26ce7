"""Python's copy of what the browser keeps for one panel, with the earlier versions that Undo returns to."""

import json
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import TypeVar

from witless import WitlessError

Read = TypeVar("Read")

RULES = "rules"
# The page keeps this key apart for each panel in each tab, and forgets it with the tab.
TAB = "tab"
# Among a panel's `shared_keys`, this stands for every key.
EVERYTHING = "*"
EARLIER = ".earlier"
UNREADABLE = ".unreadable"
# For each key. A browser gives a site about five million characters in all.
MOST_VERSIONS = 20
MOST_CHARACTERS = 600_000


def read_shared(shared: dict[str, str | None], key: str, read: Callable[[str], Read]) -> Read | None:
    """What a shared key holds, if anything. A text that `read` refuses is set aside, and counts as none."""
    text = shared.get(key)
    try:
        return read(text) if text else None
    except WitlessError:
        shared[key + UNREADABLE] = text
        return None


@dataclass(frozen=True)
class Version:
    """The `text` that a key held until a panel replaced it, and the sentence that it `said`.

    Keys that were replaced together share a `number`. Undo is `offered` until the key next changes.
    js/storage.js writes the same record.
    """

    number: int
    said: str
    by: str
    text: str | None
    offered: bool = True


def _versions(text: str | None) -> list[Version]:
    try:
        versions = [Version(**each) for each in json.loads(text or "[]")]
    except (TypeError, ValueError):
        return []
    return [each for each in versions if isinstance(each.number, int) and isinstance(each.text, str | None)]


class Storage:
    def __init__(self) -> None:
        self.texts: dict[str, str | None] = {}
        # For each key, latest first.
        self.earlier: dict[str, list[Version]] = {}
        self._unsent: dict[str, str | None] = {}

    def heard(self, key: str, text: str | None) -> None:
        """The browser says that it holds this."""
        if key.endswith(EARLIER):
            self.earlier[key.removesuffix(EARLIER)] = _versions(text)
        else:
            self.texts[key] = text

    def write(self, key: str, text: str | None) -> None:
        self.texts[key] = self._unsent[key] = text

    def take_unsent(self) -> dict[str, str | None]:
        """What the page must write. Earlier versions come first, in case storage fills up half way."""
        unsent, self._unsent = self._unsent, {}
        return dict(sorted(unsent.items(), key=lambda item: not item[0].endswith(EARLIER)))

    def remember(self, texts: Mapping[str, str | None], said: str, by: str) -> None:
        """Keep `texts`, which are about to be replaced, as one step to undo."""
        numbers = (version.number + 1 for versions in self.earlier.values() for version in versions)
        number = max([time.time_ns() // 1_000_000, *numbers])
        for key, text in texts.items():
            older = (replace(each, offered=False) for each in self.earlier.get(key, ()))
            versions = [Version(number, said, by, text), *older][:MOST_VERSIONS]
            while versions[1:] and sum(len(each.text or "") for each in versions) > MOST_CHARACTERS:
                versions.pop()
            self._list(key, versions)

    def step(self, number: int) -> dict[str, Version]:
        """The versions that were replaced together, by key."""
        return {key: v for key, versions in self.earlier.items() for v in versions if v.number == number}

    def forget(self, number: int) -> None:
        for key in self.step(number):
            self._list(key, [each for each in self.earlier[key] if each.number != number])

    def stop_offering(self, key: str) -> None:
        if any(each.offered for each in self.earlier.get(key, ())):
            self._list(key, [replace(each, offered=False) for each in self.earlier[key]])

    def _list(self, key: str, versions: list[Version]) -> None:
        self.earlier[key] = versions
        self._unsent[key + EARLIER] = json.dumps([asdict(each) for each in versions]) if versions else None
