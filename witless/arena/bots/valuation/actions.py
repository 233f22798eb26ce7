"""Choosing among the actions that a card pays for. Their worths come from their effects, in `Stance`."""

from collections.abc import Container, Iterator, Sequence

from witless.arena.bots.valuation.abilities import status_worth
from witless.arena.bots.valuation.playbook import Playbook
from witless.arena.bots.valuation.stances import NEVER, Stance
from witless.arena.cards import NO_CARD
from witless.arena.engine import moves
from witless.arena.engine.formulas import can_pay
from witless.arena.engine.invented import ActiveAction
from witless.arena.engine.moves import Move
from witless.arena.engine.view import View


def is_open(view: View, action: ActiveAction) -> bool:
    """Tell whether a seat may take an action now, if it has a card that pays and a target in reach."""
    me = view.me
    return can_pay(me, action.ability) and not action.used_up(me) and action.holds(view.match.board, me)


def cheapest_card(view: View, action: ActiveAction, keep: Sequence[float], saved: Container[int]) -> int:
    """Return the least useful card in hand that pays for an action, or `NO_CARD`. Saved cards come last."""
    best, pays = NO_CARD, action.pays
    for card in view.hand:
        if pays[card] and (not best or (card in saved, keep[card]) < (best in saved, keep[best])):
            best = card
    return best


def action_moves(view: View, playbook: Playbook, stance: Stance, saved: Container[int]) -> Iterator[Move]:
    """Yield one move for each action that the seat can take."""
    for kind, (_, square, target) in stance.actions.items():
        action = playbook.match.actions[kind]
        if (card := cheapest_card(view, action, playbook.keep, saved)) and is_open(view, action):
            yield Move(kind, card, view.me.square if action.moves else square, target)


def best_action(
    view: View, playbook: Playbook, stance: Stance, saved: Container[int], quick: bool
) -> tuple[float, Move | None]:
    """Return the best of the quick actions, or of the others, with its worth less that of its card."""
    best, chosen = NEVER, None
    for move in action_moves(view, playbook, stance, saved):
        if playbook.match.actions[move.kind].ability.quick == quick:
            worth = _worth_now(view, playbook, stance, move.kind) - playbook.keep[move.card]
            if worth > best:
                best, chosen = worth, move
    return best, chosen


def _worth_now(view: View, playbook: Playbook, stance: Stance, kind: str) -> float:
    """Adjust an action's worth for the Wounds and statuses of the moment."""
    match, me, foe = playbook.match, view.me, view.figures[stance.foe]
    ability = match.actions[kind].ability
    # Two fighters who both brace themselves, or who only heal and hinder, would never finish.
    if not (ability.damage or ability.quick or ability.step):
        only_braces = not (ability.harms or ability.heal)
        if not _under_attack(view) if only_braces else stance.hunting:
            return NEVER
    worth = stance.actions[kind][0] + me.healing(ability.heal)
    # A status is renewed, never doubled.
    if ability.gains and me.bears([ability.gains]):
        worth -= max(0.0, status_worth(match.arena, match.statuses[ability.gains], playbook.weights))
    if ability.inflicts and foe.bears([ability.inflicts]):
        worth -= playbook.footwork[foe.seat, False].appraiser.inflicting(ability.inflicts)
    return worth


def _under_attack(view: View) -> bool:
    """Tell whether a foe attacked on its last turn."""
    return any(foe.wounds > 0 and foe.plays and foe.plays[-1][0] == moves.ATTACK for foe in view.foes)
