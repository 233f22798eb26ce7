"""What every lesson has: a title, steps of text, and the rules that it was written for."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar

from witless.errors import WitlessError
from witless.rules import Difference, Rules, differences, load_rules
from witless.rules.reader import Fault, Faults

MAX_STEPS = 100


@contextmanager
def at(*key: object) -> Iterator[None]:
    """Report any `WitlessError` in this block as a fault at `key` of the lesson's file."""
    try:
        yield
    except WitlessError as error:
        raise Faults(Fault(tuple(map(str, key)), str(error))) from None


@dataclass(frozen=True, kw_only=True)
class Step:
    """One step. The reader is shown `say` first, `hint` after a wrong try, and `after` once it is done."""

    title: str
    say: str
    hint: str = ""
    after: str = ""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """The base of each game's lesson. Its fields are the keys of the lesson's file."""

    game: ClassVar[str]

    title: str
    ending: str = ""
    step: tuple[Step, ...]
    rules: Rules = field(default_factory=load_rules, metadata={"file": False})

    def faults(self) -> Iterator[tuple[str, str]]:
        if not 1 <= len(self.step) <= MAX_STEPS:
            yield "step", f"a lesson has 1 to {MAX_STEPS} steps."

    def rehearse(self) -> object:
        """Play the whole script on the engine, or raise `Faults` where it first fails."""
        raise NotImplementedError

    def entries(self) -> set[str]:
        """Return the rows of the rules' tables that the lesson uses, such as `weapons.mace`."""
        raise NotImplementedError

    def differences(self, theirs: Rules) -> list[Difference]:
        """List where `theirs` differs in a switch of this game, or in a row that the lesson uses."""
        rows = tuple(f"{self.game}.{entry}." for entry in self.entries())
        return [
            each
            for each in differences(self.rules, theirs)
            if each.key.startswith(rows) or each.key.rpartition(".")[0] == self.game
        ]
