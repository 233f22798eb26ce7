"""The card counter: the heuristic bot, answering the cards that its foe can still hold."""

from collections.abc import Sequence

from witless.arena.bots.belief import next_card
from witless.arena.bots.heuristic import HeuristicBot
from witless.arena.bots.payoffs import GRADE_CARDS
from witless.arena.bots.tactics import Clash, tactics_for
from witless.arena.bots.weights import WEIGHTS, Weights
from witless.arena.cards import ACE, JACK, RANK
from witless.arena.moves import Move
from witless.arena.view import View

_SPOKEN = {ACE: "an Ace", 8: "an 8", JACK: "a Face card"}


class CounterBot(HeuristicBot):
    title = "Card counter"
    about = "Reads its foe's discards and plays, and answers the cards that are still unseen."
    batch_size = 250

    def __init__(self, seed: int | str = 0, weights: Weights = WEIGHTS) -> None:
        super().__init__(seed, weights)
        self.counts_cards = True

    def forecast(self, view: View, clash: Clash) -> Clash:
        return self.counted(view, clash, view.cards)

    def counted(self, view: View, clash: Clash, cards: Sequence[int]) -> Clash:
        if view.match.blind:
            return clash
        return Clash(clash.terms, self._foe_card(view, clash), cards)

    def explain(self, view: View, move: Move) -> str:
        reason = super().explain(view, move)
        clash = self.clash_for(view, move)
        if clash is None or view.match.blind:
            return reason
        chances = self._foe_card(view, clash)
        card = GRADE_CARDS[chances.index(max(chances))]
        likeliest = _SPOKEN.get(RANK[card], f"a {RANK[card]}")
        return f"By my count their likeliest card is {likeliest}: {reason}"

    def _foe_card(self, view: View, clash: Clash) -> list[float]:
        terms, tactics = clash.terms, self.tactics
        foe = view.figures[terms.foe]
        attacker, defender = (view.me, foe) if terms.attacking else (foe, view.me)
        theirs = tactics_for(view.match, foe.seat, self.weights).clash(attacker, defender, terms.weapon)
        scores = theirs.score if foe.wounds > self.weights.last_gasp else theirs.wounds
        return next_card(
            tactics, foe, scores, tactics.usual_answer if terms.attacking else tactics.usual_attack
        )
