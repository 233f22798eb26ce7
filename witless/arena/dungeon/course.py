"""The course of a dungeon game: the set-up, what each move does, the monsters' turns and the torch."""

from collections.abc import Callable
from random import Random
from typing import Any

from witless.arena.dungeon import loot, monsters, perils
from witless.arena.dungeon.log import SILENT
from witless.arena.dungeon.match import DungeonMatch
from witless.arena.dungeon.moves import LEAVE, SHOVE, USE
from witless.arena.dungeon.state import DelveState
from witless.arena.dungeon.view import DOWN
from witless.arena.engine import abilities, actions, movement, moves, statuses, triggers, wounds
from witless.arena.engine.figures import Figure
from witless.arena.engine.moves import ACTING, NOBODY, OVER, Move
from witless.arena.engine.pulls import contest, initiative
from witless.arena.schema.dungeon import ENTRANCES

_BLIND_ANSWER = Move(moves.ANSWER)
_BLOWS = moves.ATTACK, moves.ANSWER, moves.ABILITY, SHOVE, USE


def set_up(match: DungeonMatch, rng: Random, events: bool) -> DelveState:
    """Shuffle, deal the treasure, pull for initiative, draw hands, and play up to the first decision."""
    state = DelveState(match, rng, events)
    loot.deal(state)
    order = state.turn.order = tuple(initiative(state, match.party)) if len(match.party) > 1 else (0,)
    for seat, start in zip(order, match.starts, strict=True):
        state.figures[seat].square = start
        state.refill(seat)
    for seat, entrance in zip(order, ENTRANCES, strict=False):
        state.log.add("enter", state.figures[seat], detail=entrance)
    _begin_round(state)
    _play_until_a_decision(state)
    return state


def play(state: DelveState, move: Move) -> None:
    """Make the waiting adventurer's legal move, and play on to the next decision."""
    turn, figures = state.turn, state.figures
    actor, mover = figures[turn.seat], figures[turn.waiting]
    blow = move.kind in _BLOWS or move.kind in state.match.actions
    start, before = mover.square, [figure.wounds for figure in figures] if blow else None
    defender = mover if move.kind == moves.ANSWER else None
    state.fights += blow and move.target in state.match.party
    shown = len(state.abilities_used)
    _ACTIONS.get(move.kind, actions.take_action)(state, mover, move)
    triggers.settle(state)
    if turn.waiting in state.match.monsters:
        defender = figures[turn.waiting]
        actions.ACTIONS[moves.ANSWER](state, defender, _BLIND_ANSWER)
    pushed = bool(state.shoves) and any(shove.figure is mover for shove in state.shoves)
    if before:
        # The Wounds that an ability costs its user are nobody's blow.
        for seat, combo in state.abilities_used[shown:]:
            before[seat] -= figures[seat].kit.abilities[combo].cost
        perils.after_blows(state, before, actor, defender)
    if mover.square != start and not pushed:
        perils.arrive(state, mover)
    perils.settle_knockouts(state)
    if turn.waiting == NOBODY or actor.wounds <= 0:
        _end_turn(state, actor)
        _play_until_a_decision(state)


def _shove(state: DelveState, figure: Figure, move: Move) -> None:
    foe = state.figures[move.target]
    if contest(state, figure, [foe], "physique", SHOVE):
        movement.push(state, figure, foe, state.match.dungeon_rules.shove_squares)
    actions.end_turn(state)


def _leave(state: DelveState, figure: Figure, move: Move) -> None:
    loot.bring_out(state, figure, move.square)
    actions.end_turn(state)


_ACTIONS: dict[str, Callable[[Any, Figure, Move], None]] = {
    **actions.ACTIONS,
    SHOVE: _shove,
    LEAVE: _leave,
    USE: loot.use,
}


def _begin_round(state: DelveState) -> None:
    state.turn.seat = state.turn.order[0]
    state.table.omen = state.draw_dungeon_card()
    state.log.add("omen", None, cards=[state.table.omen], turn=None)
    # NOBODY marks where the adventurers' turns end, and the monsters' order is settled.
    state.to_act = [*state.turn.order, NOBODY]


def _play_until_a_decision(state: DelveState) -> None:
    """Play turns until an adventurer must decide, or the game is over."""
    turn, table, figures, party = state.turn, state.table, state.figures, state.match.party
    turn.waiting = NOBODY
    while turn.waiting == NOBODY and turn.phase != OVER:
        if len(table.left) == len(party):
            _finish(state)
        elif not state.to_act:
            _end_round(state)
        elif (seat := state.to_act.pop(0)) == NOBODY:
            state.to_act = [each.seat for each in monsters.in_acting_order(state.match, figures)]
        else:
            _take_turn(state, figures[seat])


def _take_turn(state: DelveState, figure: Figure) -> None:
    turn, adventurer = state.turn, figure.seat in state.match.party
    if figure.wounds <= 0 and not (adventurer and state.table.purses[figure.seat].place == DOWN):
        return
    turn.seat = figure.seat
    if figure.wounds <= 0:
        perils.wake(state, figure)
    if figure.wounds > 0 and (
        not (figure.statuses or state.match.has_triggers) or _start_turn(state, figure)
    ):
        if adventurer:
            turn.phase, turn.waiting, turn.quick_used = ACTING, figure.seat, False
        else:
            _run_monster(state, figure)
    if turn.waiting == NOBODY:
        _end_turn(state, figure)


def _start_turn(state: DelveState, figure: Figure) -> bool:
    """Start a turn as a duel does, and resolve any push that a trigger makes. Return whether it may act."""
    before = [each.wounds for each in state.figures]
    may_act = actions.start_turn(state, figure)
    if state.match.has_triggers:
        perils.after_blows(state, before, figure, None)
        perils.settle_knockouts(state)
    return may_act and figure.wounds > 0


def _run_monster(state: DelveState, monster: Figure) -> None:
    match, figures, table = state.match, state.figures, state.table
    if not monsters.notice(match, monster, figures[: len(match.party)]):
        return
    procedure = monsters.Procedure(
        match, figures, state.turn.order, [p.load for p in table.purses], table.omen
    )
    plan = procedure.plan(monster, explain=state.log is not SILENT)
    if plan.target is None or plan.act == monsters.WAIT:
        return
    target = figures[plan.target]
    state.log.add("monster", monster, target, detail=plan.reason)
    if len(plan.path) > 1:
        monster.square = plan.path[-1]
        state.log.add("move", monster, detail="move", path=plan.path)
        statuses.release_holds(state)
    if plan.act == monsters.ATTACK:
        actions.ACTIONS[moves.ATTACK](state, monster, Move(moves.ATTACK, table.omen, target=target.seat))
    elif plan.act == monsters.USE_TRICK:
        trick, before = match.arena.abilities[monster.kit.id], [figure.wounds for figure in figures]
        victim = target if trick.harms else None
        state.log.add("trick", monster, victim, ability=monster.kit.id)
        abilities.take_effect(state, monster, trick, victim, monster.square)
        triggers.settle(state)
        perils.after_blows(state, before, monster, None)


def _end_turn(state: DelveState, figure: Figure) -> None:
    if figure.square in state.match.board.stops:
        perils.suffer_ground(state, figure)
    if state.match.has_hazards:
        actions.suffer_hazards(state, figure)
    if state.fallen:
        perils.settle_knockouts(state)


def _end_round(state: DelveState) -> None:
    table = state.table
    burn = min(table.torch, state.views[0].burn())
    table.torch -= burn
    state.log.add("torch", None, amount=burn, turn=None)
    if not table.torch:
        _finish(state)
        return
    state.discards.append(table.omen)
    state.next_round()
    _begin_round(state)


def _finish(state: DelveState) -> None:
    table, match = state.table, state.match
    needed = match.dungeon.goal if len(match.party) == 1 else 0
    # Of those who tie, `max` gives the first, and they are listed as they left.
    best = max(table.left, key=lambda seat: table.purses[seat].gold, default=None)
    wounds.finish(state, () if best is None or table.purses[best].gold < needed else (best,))
