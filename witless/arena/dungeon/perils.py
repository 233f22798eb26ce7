"""Traps, hazardous ground and pits, and what follows a blow: spills, knock-outs, bounties and waking."""

from collections.abc import Sequence

from witless.arena.cards import SUITS
from witless.arena.dungeon import loot
from witless.arena.dungeon.state import DelveState, Shove
from witless.arena.dungeon.view import INSIDE
from witless.arena.engine import statuses
from witless.arena.engine.figures import Figure
from witless.arena.engine.pulls import check
from witless.arena.engine.wounds import survives
from witless.arena.schema.fighting import FLOOR, GROUND, TRAP


def arrive(state: DelveState, figure: Figure) -> None:
    """Spring any trap and pick up any treasure on the square that a figure has just reached."""
    if figure.wounds > 0 and state.match.board.terrain[figure.square] == TRAP:
        _spring(state, figure)
    if figure.wounds > 0:
        loot.pick_up(state, figure)


def _spring(state: DelveState, figure: Figure) -> None:
    match = state.match
    card = state.draw_dungeon_card()
    state.discards.append(card)
    key = match.dungeon.traps[card % len(SUITS)]
    trap = match.dungeon_rules.traps[key]
    state.log.add("trap", figure, item=key, cards=[card])
    if check(state, figure, figure.kit.stat(trap.stat), match.arena.check_number, "trap"):
        return
    if _lose(state, figure, match.values.alone[card] + trap.damage, "trap") and trap.inflicts:
        statuses.gain(state, figure, figure, trap.inflicts)


def suffer_ground(state: DelveState, figure: Figure) -> None:
    if figure.wounds > 0 and state.match.board.terrain[figure.square] == GROUND:
        _lose(state, figure, state.match.dungeon.ground_wounds, "ground")


def _lose(state: DelveState, figure: Figure, wounds: int, cause: str) -> bool:
    """Take Wounds that no armor stops, and say whether the figure still stands."""
    if wounds > 0:
        figure.wounds -= wounds
        state.log.lost(figure, figure, wounds, cause)
    return survives(state, figure)


def after_blows(state: DelveState, before: Sequence[int], actor: Figure, defender: Figure | None) -> None:
    """Settle an attack, ability, trick or Shove. `before` is everyone's Wounds before it."""
    while state.shoves:
        _settle_shove(state, state.shoves.pop(0))
    for figure, had in zip(state.figures, before, strict=True):
        if figure.wounds < had and (source := defender if figure is actor else actor):
            state.last_harmed_by[figure.seat] = source.seat
            if figure.wounds > 0 and had - figure.wounds >= state.match.dungeon_rules.spill_wounds:
                loot.spill(state, figure, source)


def _settle_shove(state: DelveState, shove: Shove) -> None:
    figure, source, match = shove.figure, shove.source, state.match
    if figure.wounds <= 0 or not (shove.moved or shove.at_a_pit):
        return
    state.last_harmed_by[figure.seat] = source.seat
    if shove.at_a_pit and not check(state, figure, figure.kit.agility, match.arena.reflex_number, "ledge"):
        state.log.add("fall", figure, source)
        _lose(state, figure, match.dungeon_rules.fall_wounds, "fall")
    if shove.moved:
        arrive(state, figure)


def settle_knockouts(state: DelveState) -> None:
    """Make those who have been knocked out drop their treasure, and pay the bounties on them."""
    match = state.match
    while state.fallen:
        figure = state.fallen.pop(0)
        figure.statuses = ()
        statuses.recalculate(match, figure)
        statuses.fit_hand(state, figure)
        if figure.seat in match.party:
            state.knockouts += 1
            loot.drop(state, figure)
            bounty = match.dungeon_rules.knockout_bounty
        else:
            bounty = match.monster(figure.seat).bounty
        victor = state.last_harmed_by.pop(figure.seat, None)
        # Whoever has left has been paid in full.
        if bounty and victor is not None and victor in match.party and victor not in state.table.left:
            state.recount(victor, bounty=state.table.purses[victor].bounty + bounty)
            state.log.add("bounty", state.figures[victor], figure, amount=bounty)


def wake(state: DelveState, figure: Figure) -> None:
    """Wake an adventurer on its entrance, or else on the nearest free floor, the first in reading order."""
    board = state.match.board
    steps = board.walks(state.match.starts[state.turn.order.index(figure.seat)])
    taken = {other.square for other in state.figures if other.wounds > 0}
    free = [
        (far, square)
        for square, far in steps.items()
        if square not in taken and board.terrain[square] == FLOOR
    ]
    if free:
        figure.square, figure.wounds = min(free)[1], figure.kit.wounds
        state.recount(figure.seat, place=INSIDE)
        state.log.add("wake", figure)
        loot.pick_up(state, figure)
