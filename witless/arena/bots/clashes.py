"""One attack or one answer, weighed for every card and combo that could be played in it."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from witless.arena.bots.payoffs import (
    GRADE_CARDS,
    Forecast,
    Payoffs,
    blindly,
    payoffs,
    usual_payoffs,
)
from witless.arena.cards import DECK
from witless.arena.combos import COMBOS
from witless.arena.engine.moves import Move

if TYPE_CHECKING:
    from witless.arena.bots.tactics import Tactics


class Clash:
    """One attack, made or answered, weighed for each card.

    `score` is a card's payoff less the worth of keeping it. `combos` gives, for each ability that
    could be declared, the payoffs with it and the chance that its cards are shown.
    """

    __slots__ = ("combos", "hit", "moves", "pressure", "score", "terms", "wounds")

    def __init__(
        self,
        terms: Terms,
        forecast: Forecast | None = None,
        cards: Collection[int] = DECK,
        combos: Collection[str] = COMBOS,
        left: int = 0,
    ) -> None:
        self.terms = terms
        self.moves = terms.moves
        tactics = terms.tactics
        match = tactics.match

        def weigh(edge: int, damage: float) -> Payoffs:
            per_margin = int(match.arena.margin_adds_damage)
            if forecast:
                return payoffs(match.values, forecast, cards, terms.attacking, edge, damage, per_margin, left)
            usual = tactics.usual_answer if terms.attacking else tactics.usual_attack
            table = usual_payoffs(match.values, usual, terms.attacking, edge, damage, per_margin)
            return blindly(table) if match.blind else table

        self.hit, self.wounds = weigh(terms.edge, terms.damage)
        self.score = self.wounds[:]
        for card in cards:
            self.score[card] -= tactics.keep[card]
        self.combos: dict[str, tuple[list[float], list[float], float]] = {}
        for combo, edge, damage, extra in terms.combos:
            if combo in combos:
                hit, wounds = weigh(edge, damage)
                self.combos[combo] = wounds, hit if terms.attacking else self.hit, extra
        # An attack also costs the foe a card, which matters more when that card is a good one.
        self.pressure = tactics.weights.pressure
        if forecast and terms.attacking:
            for card, chance, usual in zip(GRADE_CARDS, forecast, tactics.usual_answer, strict=True):
                self.pressure += (chance - usual) * tactics.keep[card] * tactics.weights.burn


class Terms(NamedTuple):
    """The numbers of a clash. Each of `combos` has its own edge and damage, and an extra worth."""

    tactics: Tactics
    foe: int
    weapon: int
    attacking: bool
    edge: int
    damage: float
    combos: tuple[tuple[str, int, float, float], ...]
    moves: tuple[Move, ...]
