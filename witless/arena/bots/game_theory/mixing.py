"""Mixed strategies for a close choice of card, so that a foe cannot predict and punish it."""

from collections.abc import Sequence

from witless.arena.bots.game_theory.matrix_games import solve
from witless.arena.bots.valuation.beliefs import unseen_shares
from witless.arena.bots.valuation.clashes import WeighedClash
from witless.arena.bots.valuation.payoffs import GRADE_CARDS, RED
from witless.arena.engine.view import View


def shares(view: View, clash: WeighedClash, cards: Sequence[int], scores: Sequence[float]) -> list[float]:
    """Return the probability of playing each of `cards`, best first, given their `scores`.

    The foe is taken to play as forecast, except that now and then it plays whichever would hurt most of an
    Ace, a Face card and its highest number card. That makes a small matrix game.
    """
    stakes = clash.stakes
    foe, wary = view.figures[stakes.foe], stakes.weights.wariness
    left = foe.wounds if stakes.attacking else view.me.wounds
    value = stakes.value.revalued(lambda hit: hit.against(left))
    unseen = [card for card, share in zip(GRADE_CARDS, unseen_shares(foe), strict=True) if share]
    threats = {unseen[0] + RED, *[card + RED for card in unseen[-2:]]}

    def payoff(card: int, other: int) -> float:
        wounds = value.payoff(card, other) if stakes.attacking else -value.payoff(other, card)
        return scores[card] + wary * (wounds + stakes.keep[other] - clash.wounds[card])

    table = [[payoff(card, other) for other in sorted(threats)] for card in cards]
    if table[0] == [*map(max, *table)]:
        return [1.0] + [0.0] * (len(cards) - 1)
    return solve(table).rows
