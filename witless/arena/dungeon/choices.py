"""What is legal in a dungeon, and choosing a move in steps: the duel's kinds of move, and three more."""

from typing import Any, cast

from witless.arena.dungeon.moves import KINDS_BY_PHASE, LEAVE, SHOVE, USE
from witless.arena.dungeon.view import DelveView
from witless.arena.engine import legality
from witless.arena.engine.choices import Choices, Picks
from witless.arena.engine.moves import NOBODY, NOWHERE, OVER, Move
from witless.arena.engine.view import View


def _shove(view: DelveView, move: Move) -> str | None:
    if not view.match.dungeon_rules.shove_squares:
        return "These rules have no Shove."
    beside = any(foe.seat == move.target for foe in view.engaged_with())
    return None if beside else "You can shove only a foe who is next to you."


def _leave(view: DelveView, move: Move) -> str | None:
    if move.square not in view.match.board.exits:
        return "You can leave only by an exit."
    return legality.walk_refusal(view, move)


def _use(view: DelveView, move: Move) -> str | None:
    if move.combo not in view.pack:
        return "You do not carry that."
    if not view.match.dungeon_rules.treasures[move.combo].gear:
        return "That treasure is not gear."
    if view.turn.quick_used:
        return "You may take only one quick action a turn."
    return legality.aim_refusal(view, move, view.match.power(move.combo))


_REFUSALS = {SHOVE: _shove, LEAVE: _leave, USE: _use}


class _DelveChoices(Choices):
    kinds = KINDS_BY_PHASE
    fields = {**Choices.fields, SHOVE: ("target",), LEAVE: ("square",), USE: ("combo", "target", "square")}  # noqa: RUF012

    def refusal(self, view: View, move: Move) -> str | None:
        """Say why this seat may not make the move, in a sentence; None if it may."""
        turn = view.turn
        if turn.phase == OVER:
            return "The game is over."
        ours = isinstance(move, Move) and move.kind in _REFUSALS
        if not ours or move.kind not in KINDS_BY_PHASE[turn.phase]:
            return legality.refusal(view, move)
        if turn.waiting != view.seat:
            return "It is not your move."
        return _REFUSALS[move.kind](cast(DelveView, view), move)

    def candidates(self, view: View, picks: Picks, field: str) -> list[Any]:
        own, kind = cast(DelveView, view), picks.get("kind")
        if kind == LEAVE:
            return list(own.match.board.exits)
        if kind != USE:
            return super().candidates(view, picks, field)
        gear = [token for token in dict.fromkeys(own.pack) if own.match.dungeon_rules.treasures[token].gear]
        if field == "combo":
            return gear
        if picks["combo"] not in gear:
            return []
        power = own.match.power(picks["combo"])
        if field == "target":
            return list(own.match.foes[own.seat]) if power.harms else [NOBODY]
        return list(own.routes(power.step)) if power.step else [NOWHERE]


_CHOICES = _DelveChoices()
refusal, next_step, legal_moves = _CHOICES.refusal, _CHOICES.next_step, _CHOICES.legal_moves
