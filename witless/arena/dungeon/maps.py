"""Reading, checking and writing a dungeon's map."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from witless.arena.dungeon.board import DungeonBoard, board_of
from witless.arena.engine.events import Square
from witless.arena.schema.dungeon import CHEST, ENTRANCES, PRIZE, Dungeon
from witless.errors import FileError
from witless.files import slug
from witless.rules import Rules
from witless.rules.house import toml_value
from witless.rules.in_force import book_rules
from witless.rules.schema import plain
from witless.words import count, listed

_DRAFT = "map-being-read"


class Finding(NamedTuple):
    """Something that spoils a dungeon, and where. With `solo_only`, two or more can still play it."""

    message: str
    square: Square | None = None
    solo_only: bool = False


def read_dungeon(rules: Rules, **values: Any) -> Dungeon:
    """Make a dungeon from the values that a rules file would give it, and check it in the same way."""
    key = f"arena.dungeon.dungeons.{_DRAFT}"
    try:
        return rules.changed({key: values}).arena.dungeon.dungeons[_DRAFT]
    except FileError as error:
        faults = [fault.removeprefix(key).lstrip(".: ").removeprefix("rows: ") for fault in error.faults]
        faults = [fault.replace("is new, so it needs", "a dungeon needs") for fault in faults]
        raise FileError(f"{fault[0].upper()}{fault[1:].rstrip('.')}." for fault in faults) from None


def dungeon_toml(key: str, dungeon: Dungeon) -> str:
    """Write a dungeon as a table of a rules file."""
    values = plain(dungeon)
    rows = "".join(f"    {toml_value(row)},\n" for row in values.pop("rows"))
    lines = "".join(f"{name} = {toml_value(value)}\n" for name, value in values.items() if value != "")
    name = slug(key) if slug(key).isascii() else toml_value(slug(key))
    return f"[arena.dungeon.dungeons.{name}]\n{lines}rows = [\n{rows}]\n"


def dungeon_faults(dungeon: Dungeon, rules: Rules | None = None) -> list[Finding]:
    """List whatever keeps an adventurer from entering, reaching a treasure, getting out or winning alone."""
    rules = rules or book_rules()
    board = board_of(dungeon.name, dungeon.rows, kinds=rules.arena.squares)
    faults = [*_faults(dungeon, board), *_torch_faults(dungeon, board, rules)]
    if not faults and dungeon.goal > (most := most_gold(dungeon, rules)):
        message = (
            f"Nobody can win it alone: the goal is {dungeon.goal} gold, "
            f"and its treasure and bounties come to {most} at most."
        )
        faults.append(Finding(message, solo_only=True))
    return faults


def room_for(rows: Sequence[str]) -> int:
    """Count the adventurers that a map has entrances for."""
    return next((place for place, mark in enumerate(ENTRANCES) if mark not in "".join(rows)), len(ENTRANCES))


def treasure_bag(dungeon: Dungeon, rules: Rules) -> list[str]:
    """List the tokens that a dungeon's chests are filled from: as many whole sets as it takes."""
    treasures = rules.arena.dungeon.treasures
    one_set = [key for key, each in treasures.items() if key != dungeon.prize for _ in range(each.copies)]
    return one_set * ceil(max(1, "".join(dungeon.rows).count(CHEST)) / max(1, len(one_set)))


def most_gold(dungeon: Dungeon, rules: Rules) -> int:
    """Add up the prize, every monster's bounty, and the best tokens that the chests could hold."""
    own, marks = rules.arena.dungeon, "".join(dungeon.rows)
    tokens = sorted((own.treasures[key].gold for key in treasure_bag(dungeon, rules)), reverse=True)
    bounties = sum(monster.bounty * marks.count(monster.letter) for monster in own.monsters.values())
    return sum(tokens[: marks.count(CHEST)]) + own.treasures[dungeon.prize].gold * (PRIZE in marks) + bounties


def _faults(dungeon: Dungeon, board: DungeonBoard) -> Iterator[Finding]:
    marks = [mark for mark in ENTRANCES if mark in board.starts]
    if not marks:
        yield Finding("There is no entrance. Mark one with a.")
    elif missing := [mark for mark in ENTRANCES[: ENTRANCES.index(marks[-1])] if mark not in marks]:
        yield Finding(
            f"There is an entrance {marks[-1]} but no {missing[0]}. They are taken in order from a."
        )
    if not board.exits:
        yield Finding("There is no exit. Mark one with >.")
    if not board.chests and board.prize is None:
        yield Finding("There is no treasure. Mark some with $.")
    walks = {mark: board.walks(board.starts[mark]) for mark in marks}
    places = [("treasure", square) for square in board.chests] + [("exit", square) for square in board.exits]
    places += [] if board.prize is None else [("prize", board.prize)]
    for mark in marks[:] if places else ():
        if not any(square in walks[mark] for _, square in places):
            marks.remove(mark)
            message = f"Entrance {mark} is shut in: no treasure or exit can be reached from it."
            yield Finding(message, board.xy[board.starts[mark]])
    for kind, square in places:
        if cut_off := [mark for mark in marks if square not in walks[mark]]:
            whom = (
                "any entrance"
                if cut_off == marks
                else f"entrance{'s' * (len(cut_off) > 1)} {listed(cut_off)}"
            )
            message = f"The {kind} at {board.label(square)} cannot be reached from {whom}."
            yield Finding(message, board.xy[square])


def _torch_faults(dungeon: Dungeon, board: DungeonBoard, rules: Rules) -> Iterator[Finding]:
    pace = rules.arena.dungeon.pace or max(fighter.move for fighter in rules.arena.fighters.values())
    for mark, start in board.starts.items():
        if (turns := turns_to(board, start, board.exits, pace)) > dungeon.torch:
            message = (
                f"From entrance {mark} the nearest exit is {count(turns, 'turn')} away, "
                f"and the torch lasts {count(dungeon.torch, 'round')} at most."
            )
            yield Finding(message, board.xy[start])


def turns_to(board: DungeonBoard, start: int, ends: tuple[int, ...], pace: int) -> int:
    """Count the moves from a square to the nearest of `ends`, on an empty map; 0 if there is no way."""
    seen, edge, turns = {start}, {start}, 0
    while edge and edge.isdisjoint(ends):
        edge = {near for square in edge for near in board.routes(square, pace, (), ())} - seen
        seen |= edge
        turns += 1
    return turns if edge else 0
