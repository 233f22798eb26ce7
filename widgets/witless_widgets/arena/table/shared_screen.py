"""People and bots at one screen: whose cards may show, and what everyone has seen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from witless import WitlessError
from witless.arena import Duel, Move, make_bot
from witless.arena.engine import moves
from witless.arena.engine.events import Event
from witless_widgets.arena.table.draft import Draft
from witless_widgets.arena.table.seats import PERSON

AnyEvent = TypeVar("AnyEvent", bound=Event)


class SharedScreen:
    """A duel under way.

    `moves` are those made so far, each with a bot's reason. They are secret until the end.
    `seen` is its log with every secret taken out, and `news` the part of that since the last move.
    `looking` is the seat whose cards are on the screen, and `draft` the move that it is choosing.
    """

    make_bot = staticmethod(make_bot)
    draft_kind: type[Draft] = Draft

    def __init__(self, duel: Duel, players: Sequence[str]) -> None:
        self.people = [seat for seat, player in enumerate(players) if player == PERSON]
        if not self.people:
            raise WitlessError("Let a person play at least one fighter. Bots fight alone in the theatre.")
        self.match, self.players, self.duel = duel.match, tuple(players), duel
        self.bots = {
            s: self.make_bot(player, duel.seed, s) for s, player in enumerate(players) if player != PERSON
        }
        self.looking = self.people[0] if len(self.people) == 1 else None
        self.draft: Draft | None = None
        self.moves: list[tuple[Move, str]] = []
        self.seen: list[Event] = []
        self._catch_up()

    @property
    def serial(self) -> int:
        """A number for this point of the duel. A tap carries it, so that a late one can be ignored."""
        return len(self.seen)

    @property
    def labels(self) -> list[str]:
        """What to call each seat's player. A person who is the only one at the screen is "you"."""
        return ["you" if self.people == [seat] else player for seat, player in enumerate(self.players)]

    def _as_of_now(self, event: AnyEvent) -> AnyEvent:
        """Give the last event the present turn and round, since it may belong to a turn that has ended."""
        return replace(event, turn=self.duel.view(0).turn.seat, round=self.duel.round)

    def events_shown(self) -> Sequence[Event]:
        """List the events that the table shows."""
        return [*self.news[:-1], self._as_of_now(self.news[-1])]

    @property
    def bot_is_next(self) -> bool:
        return self.duel.waiting in self.bots

    @property
    def is_private(self) -> bool:
        """Whether several people share the screen, and so must keep their cards from one another."""
        return len(self.people) > 1

    def reveal(self) -> None:
        """Show the cards of the person who must choose now."""
        if self.duel.waiting in self.people:
            self.looking = self.duel.waiting
            self.draft = self.draft_kind(self.duel.view(self.looking))

    def hide(self) -> None:
        """Put the cards away, if there is anyone to hide them from."""
        if self.is_private:
            self.looking = self.draft = None
            self.advice = ""

    def play(self, move: Move, reason: str = "") -> None:
        self.duel.play(move, reason)
        self.moves.append((move, reason))
        # The defender is often next to act, and the attacker must be able to watch the clash first.
        if move.kind == moves.ANSWER:
            self.hide()
        self._catch_up()

    def bot_turn(self) -> Iterator[float]:
        seat = self.duel.waiting
        self.play(*(yield from self.bots[seat].think(self.duel.view(seat))))

    def _catch_up(self) -> None:
        duel = self.duel
        self.news = [replace(event, private=None) for event in duel.events[len(self.seen) :]]
        self.seen += self.news
        self.draft = None
        self.advice = ""
        if self.looking == duel.waiting:
            self.reveal()
        else:
            self.hide()
