"""The search bot: Monte Carlo rollouts over sampled deals of the hidden cards, with successive halving.

Its budget is a number of simulated turns, not a time, so a seed gives the same duel on any machine.
"""

from collections.abc import Generator, Iterator
from math import ceil, sqrt

from witless.arena.bots import plays
from witless.arena.bots.base import Decision
from witless.arena.bots.counter import CounterBot
from witless.arena.bots.heuristic import HeuristicBot
from witless.arena.bots.valuation.actions import action_moves
from witless.arena.bots.valuation.clashes import WeighedClash
from witless.arena.bots.valuation.payoffs import GRADE, LIKE_IN_SUIT
from witless.arena.bots.valuation.playbook import playbook_for
from witless.arena.bots.valuation.weights import COUNTER_WEIGHTS, WEIGHTS, Weights
from witless.arena.bots.worlds import Dealer
from witless.arena.engine import moves
from witless.arena.engine.actions import ACTIONS, take_action
from witless.arena.engine.legality import refusal
from witless.arena.engine.moves import Move
from witless.arena.engine.state import State
from witless.arena.engine.view import View
from witless.jobs import finish

# The work for one decision, and how far each imagined duel runs, both in turns.
BUDGET = 15_000
DEPTH = 6
# A lead in Wounds is as good as won when its square dwarfs this many times all the Wounds left.
SWING = 10
# The counter's own choice starts this many Wounds ahead, since the others' scores are noisy.
HEAD_START = 0.3
_WORLDS_PER_STEP = 4


class SearchBot(CounterBot):
    title = "Search"
    about = "Plays each option forward in hundreds of imagined duels, and takes the best."
    batch_size = 1

    def __init__(self, seed: int | str = 0, weights: Weights = COUNTER_WEIGHTS, budget: int = BUDGET) -> None:
        super().__init__(seed, weights)
        self.budget = budget
        self._verdict = ""

    def choose(self, view: View) -> Move:
        return finish(self._search(view))

    def think(self, view: View) -> Generator[float, None, Decision]:
        move = yield from self._search(view)
        return Decision(move, self.explain(view, move))

    def explain(self, view: View, move: Move) -> str:
        return HeuristicBot.explain(self, view, move).removesuffix(".") + self._verdict + "."

    def _search(self, view: View) -> Generator[float, None, Move]:
        """Try every option in the same worlds, drop the worse half, and go on with the rest."""
        favourite = super().choose(view)
        options = [
            move for move in dict.fromkeys([favourite, *self._options(view)]) if not refusal(view, move)
        ]
        self._verdict = ""
        if len(options) == 1:
            return favourite
        dealer = Dealer(view, playbook_for(view.match, view.seat, WEIGHTS), self.rng)
        players = [HeuristicBot() for _ in view.figures]
        totals = dict.fromkeys(options, 0.0)
        stages = (len(options) - 1).bit_length()
        head_start = HEAD_START / sqrt(SWING * sum(max(0, figure.wounds) for figure in view.figures))
        dealt = 0
        for stage in range(stages):
            worlds = max(1, self.budget // (stages * len(options) * DEPTH))
            for number in range(worlds):
                world = dealer.deal()
                for move in options:
                    totals[move] += self._play_on(world.copy(self.rng), view.seat, move, dealer, players)
                totals[favourite] += head_start
                if number % _WORLDS_PER_STEP == 0:
                    yield (stage + number / worlds) / stages
            dealt += worlds
            options = sorted(options, key=totals.__getitem__, reverse=True)[: ceil(len(options) / 2)]
        self._verdict = f"; of {len(totals)} options, it did best in {dealt} imagined duels"
        return options[0]

    def _play_on(
        self, world: State, seat: int, move: Move, dealer: Dealer, players: list[HeuristicBot]
    ) -> float:
        """Make a move, play a few turns on, and score the result from -1 (lost) to 1 (won)."""
        turn, views = world.turn, world.views
        ACTIONS.get(move.kind, take_action)(world, world.figures[seat], move)
        if turn.phase == moves.ANSWERING:
            view = views[turn.waiting]
            ACTIONS[moves.ANSWER](world, view.me, dealer.foe.choose(view))
        while turn.phase != moves.OVER and world.turns_taken < DEPTH:
            view = views[turn.waiting]
            move = players[turn.waiting].choose(view)
            ACTIONS.get(move.kind, take_action)(world, view.me, move)
        if turn.phase == moves.OVER:
            return 1.0 if seat in world.winners else -1.0 if world.winners else 0.0
        teams, keep = world.match.teams, dealer.playbook.keep
        lead = left = 0.0
        for figure in world.figures:
            if figure.wounds > 0:
                strength = figure.wounds + figure.focus_count * self.weights.focus_gain / 2
                for card in world.hands[figure.seat]:
                    strength += keep[card]
                lead += strength if teams[figure.seat] == teams[seat] else -strength
                left += figure.wounds
        return lead / sqrt(lead * lead + SWING * left)

    def _options(self, view: View) -> Iterator[Move]:
        """Yield the distinct moves worth trying. Some may be illegal."""
        if view.turn.phase == moves.ANSWERING:
            yield from self._clash_options(view, self.playbook.answer(view))
            return
        stance = self.playbook.stance(view)
        combos, keep = self.playbook.finder.read(view), self.playbook.keep
        if stance.armed:
            yield from self._clash_options(
                view, self.playbook.clash(view.me, view.figures[stance.foe], stance.weapon)
            )
        for holding in combos.action:
            if holding.combo in stance.abilities:
                yield plays.ability(view, stance, holding)
        worst = plays.worst_card(view, keep, combos.saved)
        if stance.walk != view.me.square:
            yield Move(moves.MOVE, worst, stance.walk)
        yield Move(moves.MOVE_AND_ATTACK, plays.charge_card(view, keep), stance.charge)
        yield from action_moves(view, self.playbook, stance, combos.saved)
        yield plays.STAY
        if stance.withdraw_worth > 0:
            yield plays.WITHDRAW
        if view.me.focus_count < self.playbook.focus_limit:
            yield plays.focus(view, combos, worst)
        if stance.armed or view.me.plays:
            yield plays.assess(view, keep)
        if stance.armed and view.me.deck_count < len(view.me.discards):
            yield Move(moves.RESHUFFLE, min(view.hand))

    def _clash_options(self, view: View, clash: WeighedClash) -> Iterator[Move]:
        attacking = clash.stakes.attacking
        like = LIKE_IN_SUIT if clash.by_suit else GRADE
        # Only an attacker has a use for the colour that wins ties. Of like cards, the last is tried.
        for cards in (view.hand, view.focus):
            ordered = sorted(cards, key=lambda card: view.match.values.wins_ties[card] == attacking)
            yield from (clash.moves[card] for card in {like[card]: card for card in ordered}.values())
        combos = self.playbook.finder.read(view)
        for holding in combos.attack if attacking else combos.defense:
            if holding.combo in clash.combos:
                yield plays.declare(view, clash, holding)
