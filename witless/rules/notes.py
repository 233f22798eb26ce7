"""Where each rule comes from: its mark, and the reason for it."""

from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from witless.rules.games import data_files

Mark = Literal["written", "ruling", "addition"]


@dataclass(frozen=True)
class Note:
    """A rule's mark and reason.

    `origin` is `written` for a rule in the author's text, `ruling` for a reading of a gap in it, and
    `addition` for a new rule. `change` says how a book or a reader has since changed the rule, if one has.
    """

    key: str
    origin: Mark
    title: str
    original_reason: str
    change: str = field(default="", kw_only=True)

    @property
    def mark(self) -> Mark | Literal["changed"]:
        return "changed" if self.change else self.origin

    @property
    def reason(self) -> str:
        return (
            f"{self.change} Before the change: {self.original_reason}"
            if self.change
            else self.original_reason
        )


@cache
def game_notes(game: str) -> dict[str, Note]:
    """Return the notes on a game's default rules, by key."""
    notes = (note for data in data_files(game) for note in data.get("note", ()))
    return {note["key"]: Note(note["key"], note["mark"], note["title"], note["reason"]) for note in notes}
