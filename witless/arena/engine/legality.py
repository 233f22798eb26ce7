"""Decides whether a move is legal. Listing moves and playing one both use `refusal`."""

from collections.abc import Callable

from witless.arena.cards import DECK, IS_ACE, card_kind_text
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import ability_reaches, can_pay
from witless.arena.engine.match import OUT_OF_RANGE
from witless.arena.engine.moves import (
    ABILITY,
    ACTING,
    ANSWER,
    ANSWERING,
    ASSESS,
    ATTACK,
    ESCAPING,
    FOCUS,
    KINDS_BY_PHASE,
    MOVE,
    MOVE_AND_ATTACK,
    OVER,
    RESHUFFLE,
    STAY,
    STRIKING,
    WITHDRAW,
    Move,
)
from witless.arena.engine.view import View
from witless.arena.schema import Ability
from witless.arena.schema.facts import action_facts
from witless.errors import shown

_NOT_HELD = "You do not hold that card."
_NO_TARGET = "The target must be an enemy who is still standing."
_ROOTED = "You are held, and cannot move."
_TOO_FAR = "You cannot reach that square."
_WRONG_PHASE = {
    ACTING: "That is not an action that you can take on your turn.",
    STRIKING: "You have moved, and must now attack.",
    ANSWERING: "You must answer the attack with a card.",
    ESCAPING: "You have broken free: move, or stay where you are.",
    OVER: "The duel is over.",
}


def refusal(view: View, move: Move) -> str | None:
    """Say why this seat may not make the move, or return None if it may."""
    if not isinstance(move, Move):
        return f"A bot's choose must return one Move, not {shown(move)}."
    turn = view.turn
    if move.kind not in KINDS_BY_PHASE[turn.phase] and not (
        turn.phase == ACTING and move.kind in view.match.actions
    ):
        return _WRONG_PHASE[turn.phase]
    if turn.waiting != view.seat:
        return "It is not your move."
    return _REFUSALS.get(move.kind, _action)(view, move)


def _holds(view: View, card: int) -> bool:
    return card in view.hand or card in view.focus


def _foe(view: View, seat: int) -> Figure | None:
    for foe in view.foes:
        if foe.seat == seat and foe.wounds > 0:
            return foe
    return None


def _combo(view: View, move: Move, when: str) -> str | None:
    ability = view.me.kit.abilities.get(move.combo)
    if ability is None or ability.when != when:
        return f"You have no {when} ability for that combo."
    if not can_pay(view.me, ability):
        return "You have too few Wounds to pay for that ability."
    if not all(_holds(view, card) for card in move.cards):
        return _NOT_HELD
    if not view.match.ladder.is_exactly(move.combo, move.cards):
        return f"Those cards are not exactly a {view.match.arena.combos[move.combo].name}."
    if move.card and move.card not in move.cards:
        return "The card that you commit must be part of the combo."
    return None


def _clash_card(view: View, move: Move, when: str) -> str | None:
    if view.match.blind:
        if move.card:
            return "Under these rules the card comes blind from the top of your deck."
    elif move.card not in view.hand and move.card not in view.focus:
        return _NOT_HELD
    return _combo(view, move, when) if move.combo else None


def _attack(view: View, move: Move) -> str | None:
    foe = _foe(view, move.target)
    if foe is None:
        return _NO_TARGET
    match, me = view.match, view.me
    shots = match.shots(me.seat, foe.seat, me.square, foe.square)
    if not 0 <= move.weapon < len(shots):
        return "You have no such weapon."
    if shots[move.weapon] is None:
        return OUT_OF_RANGE
    reason = _clash_card(view, move, "attack")
    if move.combo and reason is None and not _within_reach(view, me.kit.abilities[move.combo], foe):
        return "The target is out of that ability's reach."
    return reason


def _within_reach(view: View, ability: Ability, foe: Figure) -> bool:
    return ability_reaches(ability, *view.match.board.line(view.me.square, foe.square))


def _answer(view: View, move: Move) -> str | None:
    return _clash_card(view, move, "defense")


def _move(view: View, move: Move) -> str | None:
    return walk_refusal(view, move) if _holds(view, move.card) else _NOT_HELD


def walk_refusal(view: View, move: Move) -> str | None:
    """Say why a fighter may not walk to this move's square, or return None if it may."""
    if move.square == view.me.square:
        return None
    if view.me.held:
        return _ROOTED
    if view.turn.phase != ESCAPING and view.engaged_with():
        return "You are engaged, and must withdraw to leave."
    return None if move.square in view.routes() else _TOO_FAR


def _move_and_attack(view: View, move: Move) -> str | None:
    if reason := _move(view, move):
        return reason
    if not view.me.kit.charges_with[move.card]:
        return "That card is too low to pay for Move and Attack."
    if move.square == view.me.square:
        return "Move and Attack must move at least one square."
    for foe in view.foes:
        if foe.wounds > 0 and any(view.match.shots(view.seat, foe.seat, move.square, foe.square)):
            return None
    return "No enemy can be attacked from that square."


def _ability(view: View, move: Move) -> str | None:
    if reason := _combo(view, move, "action"):
        return reason
    ability = view.me.kit.abilities[move.combo]
    if ability.quick and view.turn.quick_used:
        return "You may use only one quick ability a turn."
    return aim_refusal(view, move, ability)


def aim_refusal(view: View, move: Move, ability: Ability) -> str | None:
    """Say why an action may not use this move's square and target, or return None if it may."""
    me = view.me
    if ability.step and move.square != me.square:
        if me.held:
            return _ROOTED
        if move.square not in view.routes(ability.step):
            return _TOO_FAR
    if ability.harms:
        foe = _foe(view, move.target)
        if foe is None:
            return _NO_TARGET
        if not _within_reach(view, ability, foe):
            return "The target is out of that ability's reach or out of sight."
    return None


def _withdraw(view: View, move: Move) -> str | None:
    if view.me.held:
        return _ROOTED
    return None if view.engaged_with() else "You are not engaged."


def _action(view: View, move: Move) -> str | None:
    action, me = view.match.actions.get(move.kind), view.me
    if action is None:
        return f"These rules have no {move.kind.capitalize()} action."
    name, ability = action.rule.name, action.ability
    if action.used_up(me):
        return f"You have no uses of {name} left."
    if not action.holds(view.match.board, me):
        return f"You may use {name} only if {action_facts(view.match.arena).words(action.rule.when)}."
    if not can_pay(me, ability):
        return f"You have too few Wounds to pay for {name}."
    if ability.quick and view.turn.quick_used:
        return "You may take only one quick action a turn."
    if not _holds(view, move.card):
        return _NOT_HELD
    if not action.pays[move.card]:
        return f"{name} costs {card_kind_text(action.rule.card)}."
    if action.moves is None:
        return aim_refusal(view, move, ability)
    if reason := walk_refusal(view, move):
        return reason
    if move.square != me.square and not action.moves[move.card]:
        return f"Moving while you {name} costs {card_kind_text(action.rule.moves_with or '')}."
    return None


def _focus(view: View, move: Move) -> str | None:
    limit = view.match.arena.focus_limit
    if move.card not in view.hand:
        return "Only a card in your hand can be set aside."
    if limit is not None and len(view.focus) >= limit:
        return f"Your Focus is full: the limit is {limit}."
    if len(view.hand) + len(view.focus) == len(DECK):
        return "There would be no card left to draw."
    return None


def _assess(view: View, move: Move) -> str | None:
    if not move.cards:
        return None
    if len(move.cards) > view.me.kit.keeps:
        return f"You may keep at most {view.me.kit.keeps} of your cards."
    if len(set(move.cards).intersection(view.hand)) < len(move.cards):
        return "You can keep only cards that are in your hand, each once."
    return None


def _reshuffle(view: View, move: Move) -> str | None:
    if not _holds(view, move.card):
        return _NOT_HELD
    return None if IS_ACE[move.card] else "Reshuffling early costs an Ace."


_REFUSALS: dict[str, Callable[[View, Move], str | None]] = {
    ATTACK: _attack,
    ANSWER: _answer,
    MOVE: _move,
    MOVE_AND_ATTACK: _move_and_attack,
    ABILITY: _ability,
    WITHDRAW: _withdraw,
    FOCUS: _focus,
    ASSESS: _assess,
    RESHUFFLE: _reshuffle,
    STAY: lambda view, move: None,
}
