"""Determinization: deals the hidden cards at random, in a way that agrees with what one seat has seen."""

from random import Random

from witless.arena.bots.counter import CounterBot
from witless.arena.bots.valuation.beliefs import leanings, unseen_shares
from witless.arena.bots.valuation.clashes import WeighedClash
from witless.arena.bots.valuation.payoffs import GRADE
from witless.arena.bots.valuation.playbook import Playbook
from witless.arena.cards import DECK
from witless.arena.engine import moves
from witless.arena.engine.moves import Move
from witless.arena.engine.state import State, shuffle
from witless.arena.engine.view import View

# How often to deal again, when the hand dealt would not have made the attack that was made.
_REDEALS = 3


class World(State):
    """A sampled state. Pulls come from the bottom of a deck, so two lines of play draw the same cards."""

    __slots__ = ()

    def pull(self, seat: int) -> int:
        deck = self.decks[seat]
        if deck:
            deck.append(deck.pop(0))
        return super().pull(seat)


class ImaginedFoe(CounterBot):
    """The opponent in rollouts: a card counter that counts once, since all samples share the public cards.

    It does not randomize, since the sampled hands already vary its choices.
    """

    def __init__(self) -> None:
        super().__init__()
        self._counted: dict[WeighedClash, WeighedClash] = {}

    def forecast(self, view: View, clash: WeighedClash) -> WeighedClash:
        if clash not in self._counted:
            self._counted[clash] = self.counted(view, clash, DECK, None)
        return self._counted[clash]


class Dealer:
    """Samples game states that agree with one view."""

    def __init__(self, view: View, playbook: Playbook, rng: Random) -> None:
        self.view, self.playbook, self.rng = view, playbook, rng
        self.foe = ImaginedFoe()
        self._unseen = [view.unseen(seat) for seat in view.match.seats]
        self._leanings = []
        for figure in view.figures:
            lean = leanings(playbook, figure, unseen_shares(figure))
            top = max(lean[GRADE[card]] for card in self._unseen[figure.seat] or DECK)
            self._leanings.append([share / top for share in lean])

    def deal(self) -> State:
        view = self.view
        if view.turn.phase != moves.ANSWERING:
            return self._deal()
        plays = view.figures[view.turn.seat].plays
        forced = bool(plays) and plays[-1][0] == moves.MOVE_AND_ATTACK
        for _ in range(0 if forced else _REDEALS):
            world = self._deal()
            if self._commit(world, moves.ACTING):
                return world
        world = self._deal()
        self._commit(world, moves.STRIKING)
        return world

    def _commit(self, world: State, phase: str) -> bool:
        """Have the attacker choose again with this world's hand, and say whether it attacks."""
        turn = world.turn
        turn.phase = phase
        move = self.foe.choose(world.views[turn.seat])
        turn.phase = moves.ANSWERING
        if move.target != turn.waiting or move.weapon != turn.weapon:
            move = Move(move.kind, move.card, target=turn.waiting, weapon=turn.weapon)
        world.committed = move
        return move.kind == moves.ATTACK

    def _deal(self) -> State:
        view, random = self.view, self.rng.random
        decks, hands, focus = [], [], []
        for figure in view.figures:
            deck = self._unseen[figure.seat][:]
            if figure is view.me:
                hand, aside = list(view.hand), list(view.focus)
            else:
                lean = self._leanings[figure.seat]
                aside = [self._take(deck, lean) for _ in range(figure.focus_count)]
                hand = [self._take(deck, lean) for _ in range(figure.hand_size - 1)]
                hand.append(deck.pop(int(random() * len(deck))))
            shuffle(deck, random)
            decks.append(deck)
            hands.append(hand)
            focus.append(aside)
        figures = [figure.copy() for figure in view.figures]
        return World(view.match, figures, view.turn.copy(), decks, hands, focus, self.rng)

    def _take(self, deck: list[int], lean: list[float]) -> int:
        """Take a card at random, favouring the grades that the hand leans towards."""
        random = self.rng.random
        for _ in range(len(DECK)):
            place = int(random() * len(deck))
            if random() < lean[GRADE[deck[place]]]:
                break
        return deck.pop(place)
