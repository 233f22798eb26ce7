"""What every step of a tracked fight shares: it happens whole or not at all, is logged, and can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Self

from witless.errors import WitlessError
from witless.minion.dice import MissingRollError
from witless.minion.fights.engine import Fight
from witless.minion.fights.tracker.history import Entry, History, Snapshot
from witless.minion.fights.tracker.rolls import OpenRoll
from witless.minion.fights.tracker.saves import Saved, read_save, write_save
from witless.minion.fights.tracker.snapshots import missing_dice, restore, snapshot
from witless.minion.result import AttackStep
from witless.rules import Rules

VICTORY = "The fight is over: victory for"


class Session:
    """A fight with its history. Undo replaces `fight`, so keep names rather than fighters."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules, self.fight, self.scene = rules, Fight(rules), 1
        self.roll: OpenRoll | None = None
        self.history = History()
        self._seed, self._throws = seed, 0
        self._said: list[Entry] = []

    @property
    def log(self) -> list[Entry]:
        return self.history.log

    @property
    def winner(self) -> str | None:
        """The only side with anyone still in."""
        sides = self.fight.sides_in
        return sides[0] if len(sides) == 1 else None

    @property
    def waiting(self) -> MissingRollError | None:
        """The real dice to be typed next: the roll's `name`, and its number of `dice`."""
        return missing_dice(self.roll, self.fight)

    def undo(self) -> None:
        self._restore(self.history.undo())

    def redo(self) -> None:
        self._restore(self.history.redo())

    def save(self) -> str:
        """The fight, its rules, its log and its history, as the text of a JSON file."""
        return write_save(Saved(self.rules, self._seed, self._throws, self.history))

    @classmethod
    def load(cls, text: str, name: str = "The save") -> Self:
        """The fight that `save` wrote, under the rules that it was saved with."""
        saved = read_save(text, name)
        session = cls.__new__(cls)
        Session.__init__(session, saved.rules, saved.seed)
        session._throws, session.history = saved.throws, saved.history
        session._restore(saved.history.state)
        return session

    def log_text(self) -> str:
        lines, heading = [], ""
        for entry in self.log:
            if heading != (heading := round_title(entry)):
                lines += ["", heading]
            lines.append(f"  {entry.text}")
        return "\n".join(lines[1:]) + "\n"

    def _restore(self, state: Snapshot) -> None:
        self.fight, self.scene, self.roll = restore(state, self.rules)

    def _rng(self) -> Random:
        """Undo does not wind the dice back: a step made again is rolled again."""
        self._throws += 1
        return Random(f"{self._seed} {self._throws}")

    def _say(self, text: str, steps: tuple[AttackStep, ...] = ()) -> None:
        self._said.append(Entry(self.scene, self.fight.round, text, steps))

    @contextmanager
    def _step(self, name: str, *, same_roll: bool = False) -> Iterator[None]:
        if not same_roll:
            if waiting := self.waiting:
                raise WitlessError(f"Finish the {waiting.name} roll first, or undo it.")
            self.roll = None
        self._said, winner, throws = [], self.winner, self._throws
        try:
            yield
        except BaseException:
            self._throws = throws
            if self.history.states:
                self._restore(self.history.state)
            raise
        if self.winner and self.winner != winner:
            self._say(f"{VICTORY} {self.winner}.")
        self.history.record(name, snapshot(self.fight, self.scene, self.roll), self._said)


def round_title(entry: Entry) -> str:
    return f"Round {entry.round}" if entry.scene == 1 else f"Scene {entry.scene}, round {entry.round}"
