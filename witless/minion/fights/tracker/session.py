"""What every step of a tracked fight shares: it happens whole or not at all, is logged, and can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Self

from witless.errors import WitlessError
from witless.minion.dice import MissingRollError
from witless.minion.fights.engine import Fight
from witless.minion.fights.tracker.history import Entry, Snapshot
from witless.minion.fights.tracker.outcomes import ending_text, report_triggers
from witless.minion.fights.tracker.rolls import OpenRoll, missing_dice
from witless.minion.fights.tracker.saves import Saved, read_save, write_save
from witless.minion.fights.tracker.snapshots import restore, snapshot
from witless.minion.result import AttackStep
from witless.rules import Rules


class Session(Saved):
    """A fight with its history. Undo replaces `fight`, so keep names rather than fighters."""

    _new_entries: list[Entry]

    def __init__(self, rules: Rules, seed: int) -> None:
        super().__init__(rules, seed)
        self.fight, self.scene = Fight(rules), 1
        self.roll: OpenRoll | None = None

    @property
    def log(self) -> list[Entry]:
        return self.history.log

    @property
    def winner(self) -> str | None:
        """The only side with anyone still in, unless some of its foes escaped."""
        ending = self.fight.ending
        return ending.winner if ending else None

    @property
    def waiting(self) -> MissingRollError | None:
        """The real dice to be typed next: the roll's `name`, and the number of `dice` that it lacks."""
        return missing_dice(self.roll, self.rules)

    def present(self) -> Fight:
        """Return a copy of the fight as it stands, for finding its odds.

        A roll that is half made is left out.
        """
        for fight, _, roll in self._past_states():
            if not missing_dice(roll, self.rules):
                return fight
        raise WitlessError("Finish the roll that is waiting first.")

    def last_roll(self) -> tuple[Fight, OpenRoll] | None:
        """Return the last finished roll of this scene, and the fight as that left it."""
        if self.roll and not self.waiting:
            return self.fight, self.roll
        for fight, scene, roll in self._past_states(rolls_only=True):
            if scene == self.scene and roll and not missing_dice(roll, self.rules):
                return fight, roll
            if scene != self.scene:
                break
        return None

    def undo(self) -> None:
        self._restore(self.history.undo())

    def redo(self) -> None:
        self._restore(self.history.redo())

    def save(self) -> str:
        """Return the fight, its rules, its log and its history, as the text of a JSON file."""
        return write_save(self)

    @classmethod
    def load(cls, text: str, name: str = "The save") -> Self:
        """Open the fight that `save` wrote, under the rules that it was saved with."""
        session = cls.__new__(cls)
        vars(session).update(vars(read_save(text, name)))
        session._restore(session.history.state)
        return session

    def log_text(self) -> str:
        lines, heading = [], ""
        for entry in self.log:
            if heading != (heading := round_title(entry)):
                lines += ["", heading]
            lines.append(f"  {entry.text}")
        return "\n".join(lines[1:]) + "\n"

    def _past_states(self, *, rolls_only: bool = False) -> Iterator[tuple[Fight, int, OpenRoll | None]]:
        states = reversed(self.history.states[: self.history.at + 1])
        return (restore(state, self.rules) for state in states if state["roll"] or not rolls_only)

    def _restore(self, state: Snapshot) -> None:
        self.fight, self.scene, self.roll = restore(state, self.rules)

    def _rng(self) -> Random:
        """Return a new generator. Undo does not rewind the count, so a repeated step gets other dice."""
        self.rngs_used += 1
        return Random(f"{self.seed} {self.rngs_used}")

    def _log(self, text: str, steps: tuple[AttackStep, ...] = ()) -> None:
        self._new_entries.append(Entry(self.scene, self.fight.round, text, steps))

    @contextmanager
    def _step(self, name: str, *, same_roll: bool = False) -> Iterator[None]:
        """Run the block as one step that Undo calls `name`. If it raises, roll the fight back."""
        if not same_roll:
            if waiting := self.waiting:
                raise WitlessError(f"Finish the {waiting.name.removesuffix(' roll')} roll first, or undo it.")
            self.roll = None
        self._new_entries, was, rngs_used = [], self.fight.ending, self.rngs_used
        try:
            yield
        except BaseException:
            self.rngs_used = rngs_used
            if self.history.states:
                self._restore(self.history.state)
            raise
        if self.fight.fired:
            self._log(report_triggers(self.fight))
        if (ending := self.fight.ending) and any(ending) and ending != was:
            self._log(ending_text(ending, self.fight))
        self.history.record(name, snapshot(self.fight, self.scene, self.roll), self._new_entries)


def round_title(entry: Entry) -> str:
    return f"Round {entry.round}" if entry.scene == 1 else f"Scene {entry.scene}, round {entry.round}"
