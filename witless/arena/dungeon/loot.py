"""Treasure: dealing it, picking it up, spilling it, dropping it, using it and bringing it out."""

from collections.abc import Sequence

from witless.arena.dungeon.match import GEAR
from witless.arena.dungeon.state import DelveState
from witless.arena.dungeon.view import DOWN, LEFT, DelveView
from witless.arena.engine import abilities, statuses
from witless.arena.engine.board import SOLID
from witless.arena.engine.figures import Figure
from witless.arena.engine.moves import Move
from witless.arena.engine.state import shuffle


def deal(state: DelveState) -> None:
    """Lay a face-down token from the bag on each chest, and the prize on its own square."""
    match, board = state.match, state.match.board
    if board.chests:
        bag = list(match.bag)
        shuffle(bag, state.rng.random)
        for square in board.chests:
            state.lay(square, [bag.pop()])
    if board.prize is not None:
        state.lay(board.prize, [match.dungeon.prize])


def pick_up(state: DelveState, figure: Figure) -> None:
    if figure.square in state.loot and figure.seat in state.match.party:
        tokens = state.lift(figure.square)
        _add_to_pack(state, figure, tokens)
        state.log.add("take", figure, amount=len(tokens), item=_face_up(state, tokens))


def _face_up(state: DelveState, tokens: Sequence[str]) -> str:
    """Return the prize if it is among some tokens, since everyone can see it, and otherwise ""."""
    return state.match.dungeon.prize if state.match.dungeon.prize in tokens else ""


def _add_to_pack(state: DelveState, figure: Figure, tokens: Sequence[str]) -> None:
    pack = state.packs[figure.seat]
    pack += tokens
    pack.sort(key=state.match.dungeon.prize.__eq__)
    state.recount(figure.seat)


def spill_square(view: DelveView, start: int, towards: int) -> int | None:
    """Return where a treasure spilt on `start` would land; None if the square in that direction is solid."""
    board = view.match.board
    step = board.direction(start, towards)
    return None if board.beyond(start, step) in SOLID else start + board.square(*step)


def spill(state: DelveState, figure: Figure, source: Figure) -> None:
    """Knock a figure's top token one square towards `source`. An adventurer who stands there catches it."""
    pack = state.packs[figure.seat]
    square = spill_square(state.views[figure.seat], figure.square, source.square) if pack else None
    if square is None:
        return
    token = pack.pop()
    state.recount(figure.seat)
    party = state.figures[: len(state.match.party)]
    catcher = next((other for other in party if other.square == square and other.wounds > 0), None)
    if catcher:
        _add_to_pack(state, catcher, [token])
    else:
        state.lay(square, [token])
    state.log.add("spill", figure, catcher, item=_face_up(state, [token]), path=[figure.square, square])


def drop(state: DelveState, figure: Figure) -> None:
    """Drop all but the most valuable face-down token. Of equal ones, the lowest in the pile is kept."""
    pack, treasures = state.packs[figure.seat], state.match.dungeon_rules.treasures
    face_down = [token for token in pack if token != state.match.dungeon.prize]
    kept = [max(face_down, key=lambda token: treasures[token].gold)] if face_down else []
    dropped = pack[:]
    for token in kept:
        dropped.remove(token)
    pack[:] = kept
    state.lay(figure.square, dropped)
    state.recount(figure.seat, place=DOWN, worn=())
    if dropped:
        state.log.add("drop", figure, amount=len(dropped), item=_face_up(state, dropped))


def use(state: DelveState, figure: Figure, move: Move) -> None:
    seat, gear = figure.seat, move.combo
    power = state.match.power(gear)
    target = state.figures[move.target] if power.harms else None
    state.packs[seat].remove(gear)
    state.spent.append(gear)
    state.turn.quick_used = True
    worn = state.table.purses[seat].worn
    if state.match.dungeon_rules.treasures[gear].worn:
        statuses.gain(state, figure, figure, GEAR + gear)
        worn = tuple(dict.fromkeys((*worn, gear)))
    state.recount(seat, worn=worn)
    state.log.add("use", figure, target, item=gear)
    abilities.take_effect(state, figure, power, target, move.square)


def bring_out(state: DelveState, figure: Figure, square: int) -> None:
    """Take an adventurer off the board by an exit. To the engine, a figure with no Wounds is not there."""
    seat = figure.seat
    path = state.match.board.path(state.views[seat].routes(), square)
    figure.square, figure.wounds = square, 0
    state.table.left += (seat,)
    state.recount(seat, place=LEFT, haul=tuple(state.packs[seat]))
    state.log.add("leave", figure, path=path, amount=state.table.purses[seat].gold)
    statuses.release_holds(state)
