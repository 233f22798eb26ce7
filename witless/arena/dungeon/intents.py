"""What monsters will do next: in a game, in a replay, or in a position that a reader has laid out."""

from collections.abc import Mapping, Sequence

from witless.arena.cards import NAME, Card
from witless.arena.dungeon.events import DelveEvent
from witless.arena.dungeon.maps import read_dungeon
from witless.arena.dungeon.match import DungeonMatch
from witless.arena.dungeon.monsters import WAIT, Plan, Procedure, in_acting_order
from witless.arena.dungeon.view import DelveView
from witless.arena.engine.figures import ActiveStatus, Figure
from witless.arena.engine.statuses import recalculate
from witless.arena.schema.dungeon import ENTRANCES
from witless.rules import Rules

_CASE_WOUNDS = 30


def _plan_in_order(procedure: Procedure) -> list[Plan]:
    """Plan each monster's turn, once its spent statuses have ended and those before it have moved."""
    match, plans = procedure.match, []
    for monster in in_acting_order(match, procedure.figures):
        monster.statuses = tuple(held for held in monster.statuses if held.turns)
        recalculate(match, monster)
        if stuns := [rule.name for held in monster.statuses if (rule := match.statuses[held.status]).stuns]:
            plans.append(Plan(monster.seat, None, (monster.square,), WAIT, (f"It is {stuns[0]}.",)))
        else:
            plans.append(procedure.plan(monster))
            monster.square = plans[-1].path[-1]
    return plans


def intents(view: DelveView) -> list[Plan]:
    """Say what each monster would do if their turns came now, in the order in which they act."""
    match, table = view.match, view.table
    figures = [figure.copy() for figure in view.figures]
    loads = [purse.load for purse in table.purses]
    return _plan_in_order(Procedure(match, figures, view.turn.order, loads, table.omen))


def event_intents(event: DelveEvent, match: DungeonMatch) -> list[Plan]:
    """Return the same as `intents`, from the public part of an event.

    There are none before the first omen.
    """
    if not event.omen or event.kind == "end":
        return []
    figures = []
    for seat, standing in enumerate(event.scene):
        figure = Figure(seat, match.kits[seat], match.board.square(*standing.square))
        figure.wounds = standing.wounds
        figure.statuses = tuple(ActiveStatus(status, turns, seat) for status, turns in standing.statuses)
        figures.append(figure)
    loads = [purse.load for purse in event.purses]
    return _plan_in_order(Procedure(match, figures, event.order, loads, NAME.index(event.omen)))


def monster_cases(
    rules: Rules,
    rows: Sequence[str],
    omen: str = "7♠",
    wounds: Mapping[str, int] | None = None,
    loads: Mapping[str, int] | None = None,
    wounded: bool = False,
) -> tuple[DungeonMatch, list[Plan]]:
    """Plan the monsters' turns on a small map, where a, b, c and d stand for adventurers in turn order.

    `wounds` and `loads` are by letter. With `wounded`, every monster has lost a Wound.
    """
    drawn = "".join(rows)
    marks = "".join(mark for mark in ENTRANCES if mark in drawn)
    # Seats have no gaps, so b and d alone are seated as a and b.
    seated = [row.translate(str.maketrans(marks, ENTRANCES[: len(marks)])) for row in rows]
    dungeon = read_dungeon(rules, name="This map", rows=seated)
    match = DungeonMatch(rules, [next(iter(rules.arena.fighters))] * max(1, len(marks)), dungeon)
    match.names = (*marks.upper(), *match.names[len(marks) :])
    figures = match.starting_figures()
    for seat, mark in enumerate(marks):
        figures[seat].wounds = (wounds or {}).get(mark, _CASE_WOUNDS)
    for seat in match.monsters if wounded else ():
        figures[seat].wounds = max(1, figures[seat].wounds - 1)
    carried = [(loads or {}).get(mark, 0) for mark in marks]
    return match, _plan_in_order(Procedure(match, figures, match.party, carried, Card.parse(omen).code))
