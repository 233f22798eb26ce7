"""What every bot can do."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from random import Random
from typing import ClassVar, NamedTuple

from witless.arena.engine.moves import Move
from witless.arena.engine.view import View


class Decision(NamedTuple):
    """A move, and the reason for it in a sentence. The reason may name hidden cards."""

    move: Move
    reason: str


class Bot(ABC):
    """A player that sees only its view, and draws any randomness from its own stream.

    A bot of your own needs only `choose`.
    """

    title: ClassVar[str] = "Your bot"
    about: ClassVar[str] = ""
    # How many of its duels make well under a second's work.
    batch_size: ClassVar[int] = 100

    def __init__(self, seed: int | str = 0) -> None:
        self.seed = seed
        self._rng: Random | None = None

    def reseed(self, seed: int, seat: int) -> None:
        """Start a duel on a random stream of its own: not the decks', and not another seat's."""
        self.seed, self._rng = f"{seed} {seat}", None

    @property
    def rng(self) -> Random:
        self._rng = self._rng or Random(f"bot {self.seed}")
        return self._rng

    @abstractmethod
    def choose(self, view: View) -> Move:
        """Return the move for the seat that must now decide."""

    def explain(self, view: View, move: Move) -> str:
        """Give the reason for a move that the bot has just chosen, and that has not been played yet."""
        return ""

    def decide(self, view: View) -> Decision:
        """Choose a move and explain it."""
        move = self.choose(view)
        return Decision(move, self.explain(view, move))

    def think(self, view: View) -> Generator[float, None, Decision]:
        """Decide in short steps, yielding the share of the work that is done."""
        yield 0.0
        return self.decide(view)
