"""The search bot: Monte Carlo rollouts over sampled deals of the hidden cards, with successive halving.

Its budget is a number of simulated turns, not a time, so a seed gives the same duel on any machine.
"""

from collections.abc import Generator, Iterator
from math import ceil, sqrt

from witless.arena.bots import plays
from witless.arena.bots.base import Decision
from witless.arena.bots.counter import CounterBot
from witless.arena.bots.heuristic import HeuristicBot
from witless.arena.bots.rollouts import DEPTH, SWING, Rollouts
from witless.arena.bots.valuation.actions import action_moves
from witless.arena.bots.valuation.clashes import WeighedClash
from witless.arena.bots.valuation.payoffs import GRADE, LIKE_IN_SUIT
from witless.arena.engine import moves
from witless.arena.engine.legality import refusal
from witless.arena.engine.moves import Move
from witless.arena.engine.view import View
from witless.jobs import finish

# The work for one decision, in turns.
BUDGET = 15_000
# The counter's own choice starts this many Wounds ahead, since the others' scores are noisy.
HEAD_START = 0.3
_WORLDS_PER_STEP = 4


class SearchBot(CounterBot):
    title = "Search"
    about = "Plays each option forward in hundreds of imagined duels, and takes the best."
    batch_size = 1

    def __init__(self, seed: int | str = 0, budget: int = BUDGET) -> None:
        super().__init__(seed)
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
        rollouts = Rollouts(view, self.rng)
        totals = dict.fromkeys(options, 0.0)
        stages = (len(options) - 1).bit_length()
        head_start = HEAD_START / sqrt(SWING * sum(max(0, figure.wounds) for figure in view.figures))
        dealt = 0
        for stage in range(stages):
            worlds = max(1, self.budget // (stages * len(options) * DEPTH))
            for number in range(worlds):
                world = rollouts.deal()
                for move in options:
                    totals[move] += rollouts.score(world, move)
                totals[favourite] += head_start
                if number % _WORLDS_PER_STEP == 0:
                    yield (stage + number / worlds) / stages
            dealt += worlds
            options = sorted(options, key=totals.__getitem__, reverse=True)[: ceil(len(options) / 2)]
        self._verdict = f"; of {len(totals)} options, it did best in {dealt} imagined duels"
        return options[0]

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
