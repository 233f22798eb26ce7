"""One attack or one answer, weighed for every card and combo that could be played in it."""

from collections.abc import Collection, Sequence
from operator import sub
from typing import NamedTuple

from witless.arena.bots.valuation.payoffs import GRADE_CARDS, ClashValue, Forecast, Payoffs, mean_over_deck
from witless.arena.bots.valuation.weights import Weights
from witless.arena.cards import DECK
from witless.arena.engine.match import Match
from witless.arena.engine.moves import Move


class Stakes(NamedTuple):
    """The numbers of a clash, as one of its two players sees them.

    `usual` is the card that a foe usually plays, and `keep` the worth of holding each card.
    Each of `combos` has its own value, and the worth of its other effects.
    """

    match: Match
    weights: Weights
    usual: Forecast
    keep: Sequence[float]
    foe: int
    weapon: int
    attacking: bool
    value: ClashValue
    combos: tuple[tuple[str, ClashValue, float], ...]
    moves: tuple[Move, ...]


class WeighedClash:
    """One attack, made or answered, weighed for each card.

    `score` is a card's payoff less the worth of keeping it. `combos` gives, for each ability that
    could be declared, the payoffs with it and the chance that its cards are shown. A bot that counts
    cards gives its own `forecast`, and the Wounds that the target has `left`.
    """

    __slots__ = ("by_suit", "combos", "hit", "moves", "pressure", "score", "stakes", "wounds")

    def __init__(
        self,
        stakes: Stakes,
        forecast: Forecast | None = None,
        cards: Collection[int] = DECK,
        combos: Collection[str] | None = None,
        left: int = 0,
    ) -> None:
        self.stakes = stakes
        self.moves, self.by_suit = stakes.moves, stakes.value.by_suit
        match, keep, attacking = stakes.match, stakes.keep, stakes.attacking

        def weigh(value: ClashValue) -> Payoffs:
            if forecast:
                return value.revalued(lambda hit: hit.against(left)).payoffs(forecast, attacking, cards)
            table = value.payoffs(stakes.usual, attacking)
            return mean_over_deck(table) if match.blind else table

        self.hit, self.wounds = weigh(stakes.value)
        self.score: list[float] = [*map(sub, self.wounds, keep)]
        self.combos: dict[str, tuple[list[float], list[float], float]] = {}
        for combo, value, extra in stakes.combos:
            if combos is None or combo in combos:
                hit, wounds = weigh(value)
                self.combos[combo] = wounds, hit if attacking else self.hit, extra
        # An attack also costs the foe a card, which matters more when that card is a good one.
        self.pressure = stakes.weights.pressure
        if forecast and attacking:
            for card, chance, usual in zip(GRADE_CARDS, forecast, stakes.usual, strict=True):
                self.pressure += (chance - usual) * keep[card] * stakes.weights.burn
