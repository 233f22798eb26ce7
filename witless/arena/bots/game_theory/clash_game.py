"""One clash, solved as a game: what each side should play from a hand that the other cannot see.

Against any one foe, the best plan is an order of preference: play the first of these cards that you hold.
There are too many orders to list, so the solver starts with one for each side, solves that matrix game, adds
each side's best reply, and repeats until neither has a better one. Combos and later clashes are left out.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import comb, fsum
from typing import NamedTuple

from witless.arena.bots.game_theory.card_rules import CardRule
from witless.arena.bots.game_theory.matrix_games import solve
from witless.arena.bots.valuation.payoffs import CARDS_BY_SUIT, DISTINCT_CARDS, LIKE, LIKE_IN_SUIT
from witless.arena.bots.valuation.threats import threats_for
from witless.arena.bots.valuation.weights import WEIGHTS
from witless.arena.cards import DECK
from witless.arena.engine.board import CLEAR
from witless.arena.engine.match import Match

ATTACKER, DEFENDER = SIDES = 0, 1
_SETTLED = 1e-9

# Every one of `ClashGame.cards`, the most wanted first.
Order = tuple[int, ...]
Shares = Mapping[int, float]


class GoodPlay(NamedTuple):
    """For each side, how often to follow each order. The attack then deals `value` Wounds on average."""

    value: float
    mixes: tuple[dict[Order, float], ...]
    like: tuple[int, ...] = LIKE

    def from_hand(self, side: int, hand: Sequence[int]) -> dict[int, float]:
        """Return the probability of playing each card of a hand."""
        shares = dict.fromkeys(hand, 0.0)
        for order, share in self.mixes[side].items():
            shares[min((order.index(self.like[card]), card) for card in hand)[1]] += share
        return shares


class ClashGame:
    """Seat 0 attacks seat 1 with its best weapon, from the next square.

    `seen` holds each side's cards that are face up, and so cannot be in its hand. An `edge` takes the
    place of the attacker's lead in bonuses.
    """

    def __init__(
        self, match: Match, seen: Sequence[Iterable[int]] = ((), ()), edge: int | None = None
    ) -> None:
        self.match = match
        threats = threats_for(match, ATTACKER, DEFENDER, WEIGHTS)
        aim = threats.usual_aim(1, CLEAR)
        assert aim is not None
        self.aim = aim
        value = threats.clash_value(
            aim if edge is None else aim._replace(attack=edge, defense=0), beside=True
        )
        # The suits of one colour are alike, unless a modifier reads the cards.
        self.like, self.cards = (LIKE_IN_SUIT, CARDS_BY_SUIT) if value.by_suit else (LIKE, DISTINCT_CARDS)
        self.wounds = {
            (attack, answer): value.payoff(attack, answer) for attack in self.cards for answer in self.cards
        }
        self._packs = [Counter(self.like[card] for card in {*DECK} - {*cards}) for cards in seen]
        self._sizes = [min(match.kits[side].hand_size, self._packs[side].total()) for side in SIDES]

    def played(self, side: int, order: Order) -> Shares:
        """Return the probability that each card is played by a side that follows an order."""
        pack, size = self._packs[side], self._sizes[side]
        left, hands = pack.total(), comb(pack.total(), size)
        shares = {}
        for card in order:
            shares[card] = (comb(left, size) - comb(left - pack[card], size)) / hands
            left -= pack[card]
        return shares

    def gains(self, side: int, foe: Shares) -> dict[int, float]:
        """Return each card's expected Wounds dealt (negative if taken), against this mix of foe's cards."""
        if side == ATTACKER:
            return {card: fsum([self.wounds[card, other] * foe[other] for other in foe]) for card in foe}
        return {card: -fsum([self.wounds[other, card] * foe[other] for other in foe]) for card in foe}

    def best_reply(self, side: int, foe: Shares) -> tuple[Order, float]:
        """Return a side's best order against this mix of foe's cards, and its payoff."""
        gains = self.gains(side, foe)
        order = tuple(sorted(self.cards, key=lambda card: (gains[card], card), reverse=True))
        return order, _mean(gains, self.played(side, order))

    def giveaway(self, side: int, rule: CardRule, value: float) -> float:
        """Return how many Wounds a fixed rule loses, compared with `value`, to a foe who knows it."""
        order = tuple(sorted(self.cards, key=rule.key(self.match.values, side == ATTACKER), reverse=True))
        _, gain = self.best_reply(1 - side, self.played(side, order))
        return gain - value if side == DEFENDER else gain + value

    def solve(self) -> GoodPlay:
        """Find an equilibrium by the double oracle method."""
        orders: list[list[Order]] = [[self.cards[::-1]] for _ in SIDES]
        plays = [[self.played(side, orders[side][0])] for side in SIDES]
        gains = [self.gains(ATTACKER, plays[DEFENDER][0])]
        while True:
            value, *mixes = solve([[_mean(each, attack) for each in gains] for attack in plays[ATTACKER]])
            foes = [_blend(plays[1 - side], mixes[1 - side]) for side in SIDES]
            replies = [self.best_reply(side, foes[side]) for side in SIDES]
            new = [side for side in SIDES if replies[side][0] not in orders[side]]
            if not new or replies[ATTACKER][1] + replies[DEFENDER][1] < _SETTLED:
                paired = (zip(orders[side], mixes[side], strict=True) for side in SIDES)
                return GoodPlay(
                    value, tuple({order: p for order, p in mix if p > 0} for mix in paired), self.like
                )
            for side in new:
                orders[side].append(replies[side][0])
                plays[side].append(self.played(side, replies[side][0]))
            if DEFENDER in new:
                gains.append(self.gains(ATTACKER, plays[DEFENDER][-1]))


def _mean(gains: Mapping[int, float], shares: Shares) -> float:
    return fsum([gains[card] * share for card, share in shares.items()])


def _blend(plays: Sequence[Shares], mix: Sequence[float]) -> Shares:
    return {
        card: fsum([shares[card] * share for shares, share in zip(plays, mix, strict=True)])
        for card in sorted(plays[0])
    }
