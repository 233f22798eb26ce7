"""The whole of a duel, secrets included, and the handling of its cards."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import repeat, starmap
from random import Random
from typing import Any

from witless.arena.cards import NO_CARD
from witless.arena.engine.figures import Figure
from witless.arena.engine.invented import ActiveTrigger
from witless.arena.engine.log import SILENT
from witless.arena.engine.match import Match
from witless.arena.engine.moves import Move
from witless.arena.engine.view import Turn, View

# A fighter, the foe involved, what else conditions can read, and the triggers that may fire.
Occasion = tuple[Figure, Figure, Mapping[str, Any], tuple[ActiveTrigger, ...]]


def shuffle(items: list[Any], random: Callable[[], float]) -> None:
    """Shuffle by `random()` alone, the only method whose results Python promises to keep."""
    # The key is `lambda item: random()`, without the cost of a Python call for each card.
    items.sort(key=partial(next, starmap(random, repeat(()))))


class State:
    """Decks, hands and Focus cards by seat. The top of a deck is the end of its list."""

    __slots__ = (
        "abilities_used", "committed", "decks", "figures", "focus", "hands", "log", "match", "occasions",
        "rng", "turn", "turns_taken", "views", "winners",
    )  # fmt: skip

    def __init__(
        self,
        match: Match,
        figures: list[Figure],
        turn: Turn,
        decks: list[list[int]],
        hands: list[list[int]],
        focus: list[list[int]],
        rng: Random,
    ) -> None:
        self.match = match
        self.figures = figures
        self.turn = turn
        self.decks = decks
        self.hands = hands
        self.focus = focus
        self.rng = rng
        self.views = [View(match, s, figures, turn, hands[s], focus[s]) for s in match.seats]
        self.committed: Move | None = None
        self.winners: tuple[int, ...] = ()
        self.turns_taken = 0
        self.abilities_used: list[tuple[int, str]] = []
        self.occasions: list[Occasion] = []
        self.log = SILENT

    def copy(self, rng: Random) -> "State":
        """Return a copy that shuffles with `rng` and keeps no log."""
        twin = type(self)(
            self.match,
            [figure.copy() for figure in self.figures],
            self.turn.copy(),
            [deck[:] for deck in self.decks],
            [hand[:] for hand in self.hands],
            [focus[:] for focus in self.focus],
            rng,
        )
        twin.committed, twin.winners = self.committed, self.winners
        twin.turns_taken, twin.abilities_used = self.turns_taken, self.abilities_used[:]
        return twin

    def next_round(self) -> None:
        self.turn.round += 1
        if self.match.reads_round:
            for figure in self.figures:
                figure.round = self.turn.round

    def occurred(self, on: str, figure: Figure, foe: Figure, facts: Mapping[str, Any]) -> None:
        """Queue an occasion for `triggers.settle`, if the fighter has a trigger for it."""
        if candidates := self.match.triggers[figure.seat].get(on):
            self.occasions.append((figure, foe, facts, candidates))

    def fell(self, figure: Figure) -> tuple[int, ...]:
        """Handle a knock-out, and return the seats that have won by it."""
        teams = self.match.teams
        standing = {teams[other.seat] for other in self.figures if other.wounds > 0}
        if len(standing) > 1:
            return ()
        return tuple([seat for seat, team in enumerate(teams) if team in standing])

    def shoved(self, figure: Figure, source: Figure, step: tuple[int, int], moved: int, short: int) -> None:
        """Handle a push or pull that ended `short` squares early. Only the dungeon does anything here."""

    def shuffle_in(self, seat: int) -> None:
        deck, discards = self.decks[seat], self.figures[seat].discards
        deck += discards
        discards.clear()
        shuffle(deck, self.rng.random)

    def draw(self, seat: int) -> int:
        """Take the top card, shuffling the discards into a new deck if there is none."""
        deck = self.decks[seat]
        if not deck:
            if not self.figures[seat].discards:
                return NO_CARD
            self.shuffle_in(seat)
            self.log.ran_out(self.figures[seat])
        return deck.pop()

    def pull(self, seat: int) -> int:
        """Turn the top card face up onto the discards."""
        deck = self.decks[seat]
        card = deck.pop() if deck else self.draw(seat)
        if card:
            self.figures[seat].discards.append(card)
        return card

    def spend(self, seat: int, card: int, kind: str) -> None:
        """Discard one card for a kind of move. A hand card is replaced at once."""
        figure = self.figures[seat]
        figure.discards.append(card)
        figure.plays.append((kind, card))
        if figure.focus_count and card in self.focus[seat]:
            self.focus[seat].remove(card)
            figure.focus_count -= 1
        else:
            hand, deck = self.hands[seat], self.decks[seat]
            hand.remove(card)
            hand.append(deck.pop() if deck else self.draw(seat))

    def spend_all(self, seat: int, cards: tuple[int, ...], kind: str) -> None:
        """Discard several cards together, and only then refill."""
        figure = self.figures[seat]
        hand, focus = self.hands[seat], self.focus[seat]
        figure.discards += cards
        for card in cards:
            figure.plays.append((kind, card))
            if card in focus:
                focus.remove(card)
                figure.focus_count -= 1
            else:
                hand.remove(card)
        self.refill(seat)

    def refill(self, seat: int) -> None:
        hand, deck = self.hands[seat], self.decks[seat]
        size = self.figures[seat].hand_size
        while len(hand) < size:
            hand.append(deck.pop() if deck else self.draw(seat))
