"""A tracked fight's log, and the states that undo and redo move between."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from witless.errors import WitlessError
from witless.minion.result import AttackStep

MAX_UNDO = 200

# The whole of a fight as plain data; `snapshots.py` defines it.
Snapshot = dict[str, Any]


class Entry(NamedTuple):
    """One line of the log, with the steps and dice behind it."""

    scene: int
    round: int
    text: str
    steps: tuple[AttackStep, ...] = ()


@dataclass
class History:
    """Each state names the step that led to it (`step`) and the length of the log by then (`logged`)."""

    states: list[Snapshot] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    at: int = -1

    @property
    def state(self) -> Snapshot:
        return self.states[self.at]

    @property
    def log(self) -> list[Entry]:
        return self.entries[: self.state["logged"]] if self.states else []

    @property
    def to_undo(self) -> str | None:
        """The step that undo would take back."""
        return self.state["step"] if self.at > 0 else None

    @property
    def to_redo(self) -> str | None:
        return self.states[self.at + 1]["step"] if self.at + 1 < len(self.states) else None

    def record(self, step: str, state: Snapshot, entries: list[Entry]) -> None:
        """Add a step. Whatever had been undone can no longer be redone."""
        self.entries = self.log + entries
        kept = self.states[: self.at + 1][-MAX_UNDO:]
        self.states = [*kept, state | {"step": step, "logged": len(self.entries)}]
        self.at = len(kept)

    def undo(self) -> Snapshot:
        if self.to_undo is None:
            raise WitlessError("There is nothing to undo.")
        self.at -= 1
        return self.state

    def redo(self) -> Snapshot:
        if self.to_redo is None:
            raise WitlessError("There is nothing to redo.")
        self.at += 1
        return self.state
