"""The small set of effects from which abilities are composed."""

from typing import Any

from witless.arena.engine import statuses
from witless.arena.engine.board import BLOCKED
from witless.arena.engine.moves import NOBODY, OVER, Move
from witless.arena.engine.pulls import check
from witless.arena.engine.state import State, names
from witless.arena.engine.view import Figure
from witless.rules.arena import Ability


def wound(state: State, figure: Figure, amount: int, source: Figure, **details: Any) -> None:
    figure.wounds -= amount
    if state.events is not None:
        state.record("damage", figure.seat, target=source.seat, amount=amount, **details)
    if figure.wounds <= 0:
        knock_out(state, figure)


def knock_out(state: State, figure: Figure) -> None:
    """Take a fighter off the board. The last side standing wins at once."""
    state.record("knockout", figure.seat)
    teams = state.match.teams
    standing = {teams[other.seat] for other in state.figures if other.wounds > 0}
    if len(standing) == 1:
        finish(state, tuple([seat for seat, team in enumerate(teams) if team in standing]))
    else:
        statuses.release_holds(state)


def finish(state: State, winners: tuple[int, ...]) -> None:
    state.winners = winners
    state.turn.phase, state.turn.waiting = OVER, NOBODY
    state.record("end", None, winners=winners)


def heal(state: State, figure: Figure, amount: int) -> None:
    """Regain Wounds, up to the fighter's full number."""
    amount = min(amount, figure.kit.wounds - figure.wounds)
    if amount:
        figure.wounds += amount
        if state.events is not None:
            state.record("heal", figure.seat, amount=amount)


def walk(state: State, figure: Figure, square: int, detail: str, card: int, leap: int = 0) -> None:
    """Put a figure on a square that it can reach, by the way that it got there."""
    if state.events is None:
        figure.square = square
    else:
        board = state.match.board
        path = board.path(state.views[figure.seat].routes(leap), square)
        figure.square = square
        xy = tuple(board.xy[step] for step in path)
        state.record("move", figure.seat, detail=detail, cards=names([card] * bool(card)), path=xy)
    statuses.release_holds(state)


def push(state: State, source: Figure, foe: Figure, squares: int) -> None:
    board = state.match.board
    occupied = tuple([figure.square for figure in state.figures if figure.wounds > 0])
    path = board.shove(source.square, foe.square, squares, occupied)
    if len(path) > 1:
        foe.square = path[-1]
        if state.events is not None:
            xy = tuple(board.xy[step] for step in path)
            state.record("move", foe.seat, target=source.seat, detail="push", path=xy)
        statuses.release_holds(state)


def show(state: State, figure: Figure, move: Move, target: int | None) -> None:
    """Note that a combo has been laid face up."""
    state.abilities_used.append((figure.seat, move.combo))
    if state.events is not None:
        state.record(
            "ability",
            figure.seat,
            target=target,
            ability=figure.kit.fighter.ability(move.combo),
            detail=move.combo,
            cards=names(move.cards),
        )


def benefit(state: State, figure: Figure, ability: Ability) -> None:
    """What an ability does for its user."""
    if state.turn.phase == OVER or figure.wounds <= 0:
        return
    if ability.heal:
        heal(state, figure, ability.heal)
    if ability.gains:
        statuses.gain(state, figure, ability.gains, figure)


def hinder(state: State, source: Figure, foe: Figure, ability: Ability) -> None:
    """What an ability does to a foe, apart from damage."""
    if ability.inflicts and foe.wounds > 0:
        statuses.inflict(state, source, foe, ability.inflicts)
    if ability.push and foe.wounds > 0:
        push(state, source, foe, ability.push)


def strike(state: State, source: Figure, foe: Figure, combo: str) -> None:
    """Harm a foe with no clash of cards. Armor applies, and a reflex test if one is allowed."""
    ability = source.kit.abilities[combo]
    dodged = ability.reflex and check(state, foe, foe.kit.agility, state.match.arena.reflex_number, "reflex")
    if ability.damage:
        damage = ability.damage // 2 if dodged else ability.damage
        armor = max(0, foe.armor - ability.pierce)
        details = {}
        if state.events is not None:
            parts = (("ability", ability.damage), ("reflex", damage - ability.damage), ("armor", -armor))
            details = {
                "detail": "ability",
                "ability": source.kit.fighter.ability(combo),
                "parts": tuple(part for part in parts if part[1]),
            }
        wound(state, foe, max(0, damage - armor), source, **details)
    if not dodged:
        hinder(state, source, foe, ability)


def use_action_ability(state: State, figure: Figure, move: Move) -> None:
    ability = figure.kit.abilities[move.combo]
    state.spend_all(figure.seat, move.cards, move.kind)
    harms = ability.harms
    show(state, figure, move, move.target if harms else None)
    if ability.step and move.square != figure.square:
        walk(state, figure, move.square, "step", 0, ability.step)
    if harms:
        for foe in _caught(state, figure, state.figures[move.target], ability.area):
            strike(state, figure, foe, move.combo)
    benefit(state, figure, ability)


def _caught(state: State, figure: Figure, target: Figure, area: int) -> list[Figure]:
    """The target, and every other foe within `area` of it with no wall in between."""
    board = state.match.board
    if not area:
        return [target]
    return [target] + [
        foe
        for foe in state.views[figure.seat].foes
        if foe is not target
        and foe.wounds > 0
        and board.distance(target.square, foe.square) <= area
        and board.sight(target.square, foe.square) != BLOCKED
    ]
