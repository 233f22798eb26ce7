"""Monte Carlo rollouts: deal the hidden cards to agree with what one seat has seen, and play on."""

from math import sqrt
from random import Random

from witless.arena.bots.counter import CounterBot
from witless.arena.bots.heuristic import HeuristicBot
from witless.arena.bots.valuation.beliefs import likelihood_ratios, unseen_shares
from witless.arena.bots.valuation.clashes import WeighedClash
from witless.arena.bots.valuation.payoffs import GRADE
from witless.arena.bots.valuation.playbook import playbook_for
from witless.arena.bots.valuation.weights import COUNTER_WEIGHTS, WEIGHTS
from witless.arena.cards import DECK
from witless.arena.engine import moves
from witless.arena.engine.actions import ACTIONS, take_action
from witless.arena.engine.moves import Move
from witless.arena.engine.state import State, shuffle
from witless.arena.engine.view import View

# How many turns a rollout runs.
DEPTH = 6
# A lead in Wounds is as good as won when its square dwarfs this many times all the Wounds left.
SWING = 10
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


class Rollouts:
    """Samples game states that agree with one view (determinization), and scores moves in them."""

    def __init__(self, view: View, rng: Random) -> None:
        playbook = playbook_for(view.match, view.seat, WEIGHTS)
        self._view, self._keep, self._rng = view, playbook.keep, rng
        self._foe, self._players = ImaginedFoe(), [HeuristicBot() for _ in view.figures]
        self._unseen = [view.unseen(seat) for seat in view.match.seats]
        self._ratios = []
        for figure in view.figures:
            lean = likelihood_ratios(playbook, figure, unseen_shares(figure))
            top = max(lean[GRADE[card]] for card in self._unseen[figure.seat] or DECK)
            self._ratios.append([share / top for share in lean])

    def score(self, world: State, move: Move) -> float:
        """Make a move in a copy of `world`, play a few turns on, and score it from -1 (lost) to 1 (won)."""
        world = world.copy(self._rng)
        seat, turn, views, players = self._view.seat, world.turn, world.views, self._players
        ACTIONS.get(move.kind, take_action)(world, world.figures[seat], move)
        if turn.phase == moves.ANSWERING:
            view = views[turn.waiting]
            ACTIONS[moves.ANSWER](world, view.me, self._foe.choose(view))
        while turn.phase != moves.OVER and world.turns_taken < DEPTH:
            view = views[turn.waiting]
            move = players[turn.waiting].choose(view)
            ACTIONS.get(move.kind, take_action)(world, view.me, move)
        if turn.phase == moves.OVER:
            return 1.0 if seat in world.winners else -1.0 if world.winners else 0.0
        teams, keep = world.match.teams, self._keep
        lead = left = 0.0
        for figure in world.figures:
            if figure.wounds > 0:
                strength = figure.wounds + figure.focus_count * COUNTER_WEIGHTS.focus_gain / 2
                for card in world.hands[figure.seat]:
                    strength += keep[card]
                lead += strength if teams[figure.seat] == teams[seat] else -strength
                left += figure.wounds
        return lead / sqrt(lead * lead + SWING * left)

    def deal(self) -> State:
        view = self._view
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
        move = self._foe.choose(world.views[turn.seat])
        turn.phase = moves.ANSWERING
        if move.target != turn.waiting or move.weapon != turn.weapon:
            move = Move(move.kind, move.card, target=turn.waiting, weapon=turn.weapon)
        world.committed = move
        return move.kind == moves.ATTACK

    def _deal(self) -> State:
        view, random = self._view, self._rng.random
        decks, hands, focus = [], [], []
        for figure in view.figures:
            deck = self._unseen[figure.seat][:]
            if figure is view.me:
                hand, aside = list(view.hand), list(view.focus)
            else:
                lean = self._ratios[figure.seat]
                aside = [self._take(deck, lean) for _ in range(figure.focus_count)]
                hand = [self._take(deck, lean) for _ in range(figure.hand_size - 1)]
                hand.append(deck.pop(int(random() * len(deck))))
            shuffle(deck, random)
            decks.append(deck)
            hands.append(hand)
            focus.append(aside)
        figures = [figure.copy() for figure in view.figures]
        return World(view.match, figures, view.turn.copy(), decks, hands, focus, self._rng)

    def _take(self, deck: list[int], lean: list[float]) -> int:
        """Take a card at random, favouring the grades that the hand leans towards."""
        random = self._rng.random
        for _ in range(len(DECK)):
            place = int(random() * len(deck))
            if random() < lean[GRADE[deck[place]]]:
                break
        return deck.pop(place)
