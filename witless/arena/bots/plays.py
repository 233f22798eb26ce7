"""Turning a bot's intention into a move, with the right cards from its hand."""

from collections.abc import Callable, Container, Sequence

from witless.arena.bots.valuation.clashes import WeighedClash
from witless.arena.bots.valuation.hands import Combos, Holding
from witless.arena.bots.valuation.stances import Stance
from witless.arena.cards import CODES, NO_CARD
from witless.arena.combos import pick_cards
from witless.arena.engine import moves
from witless.arena.engine.moves import NOBODY, NOWHERE, Move
from witless.arena.engine.view import View

ASSESS, WITHDRAW, STAY = Move(moves.ASSESS), Move(moves.WITHDRAW), Move(moves.STAY)
_FOCUS = tuple(Move(moves.FOCUS, card) for card in CODES)

# `_new(Move, fields)` is `Move(*fields)` without the cost of a Python call.
_new: Callable[[type[Move], tuple[object, ...]], Move] = tuple.__new__


def declare(view: View, clash: WeighedClash, holding: Holding) -> Move:
    """Commit the best card of a combo, with its ability declared in secret."""
    cards = holding.cards or pick_cards(view.cards, holding.ranks)
    wounds, best = clash.combos[holding.combo][0], cards[0]
    for card in cards:
        if wounds[card] > wounds[best]:
            best = card
    plain = clash.moves[best]
    return _new(Move, (plain.kind, plain.card, NOWHERE, plain.target, plain.weapon, holding.combo, cards))


def ability(view: View, stance: Stance, holding: Holding) -> Move:
    _, square, target = stance.abilities[holding.combo]
    cards = holding.cards or pick_cards(view.cards, holding.ranks)
    return _new(Move, (moves.ABILITY, NO_CARD, square, target, 0, holding.combo, cards))


def go(kind: str, card: int, square: int) -> Move:
    return _new(Move, (kind, card, square, NOBODY, 0, "", ()))


def focus(view: View, combos: Combos, worst: int) -> Move:
    """Set aside part of a combo in the making, or else the worst card: it may yet make a pair."""
    if combos.saved:
        for card in view.hand:
            if card in combos.core:
                return _FOCUS[card]
    return _FOCUS[worst]


def assess(view: View, keep: Sequence[float]) -> Move:
    """Draw a new hand, keeping what the fighter may and what is worth it."""
    return Move(moves.ASSESS, cards=kept(view, keep)) if view.me.kit.keeps else ASSESS


def kept(view: View, keep: Sequence[float]) -> tuple[int, ...]:
    """Return the cards worth keeping on Assess, for a fighter who may keep some."""
    best = sorted(view.hand, key=keep.__getitem__)[-view.me.kit.keeps :]
    return tuple([card for card in best if keep[card] > 0])


def worst_card(view: View, keep: Sequence[float], saved: Container[int]) -> int:
    """Return the least useful card in hand, avoiding those saved for a combo if possible."""
    worst = NO_CARD
    for card in view.hand:
        if (not worst or keep[card] < keep[worst]) and card not in saved:
            worst = card
    return worst or view.hand[0]


def charge_card(view: View, keep: Sequence[float]) -> int:
    """Return the cheapest card in hand that pays for Move and Attack, or `NO_CARD`."""
    pays, cheapest = view.me.kit.charges_with, NO_CARD
    for card in view.hand:
        if pays[card] and (not cheapest or keep[card] < keep[cheapest]):
            cheapest = card
    return cheapest
