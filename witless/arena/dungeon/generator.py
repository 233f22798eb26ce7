"""Dungeons from a seed. One quarter is laid out and mirrored twice, so that no entrance is the better one.

A room's walls always get a doorway, and nothing solid is put where it would cut the floor in two. So every
square of floor can be reached, and the torch is set from the length of the way out.
"""

import re
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import TypeVar

from witless.arena.dungeon.board import board_of
from witless.arena.dungeon.maps import turns_to
from witless.arena.engine.board import SOLID
from witless.arena.engine.duel import checked_seed
from witless.arena.engine.events import Square
from witless.arena.engine.state import shuffle
from witless.arena.schema.dungeon import CHEST, MAX_TORCH, PRIZE, Dungeon
from witless.arena.schema.fighting import COVER, DOOR, EXIT, FLOOR, GROUND, PIT, TRAP, WALL
from witless.errors import check_range, unknown
from witless.files import slug
from witless.limits import MAX_BOARD, MAX_MONSTERS
from witless.rules import Rules

Item = TypeVar("Item")

RANDOM = "random"
SMALLEST = 9
_ROOM = 2
_AROUND = ((-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))
# A quarter has one of each for so many squares.
_SQUARES_EACH = {CHEST: 11, "monster": 45, COVER: 30, "patch": 20}
# Alone, the goal is this share of all the gold, or this much for each round of torch if that is less.
_GOAL_SHARE, _GOAL_PACE = 0.58, 1.45
_MOODS = "Sunken", "Silent", "Crooked", "Forgotten", "Hungry", "Gilded", "Weeping", "Nameless"
_PLACES = "Vault", "Cellars", "Catacomb", "Warren", "Cistern", "Temple", "Mine", "Gaol"
_GROUNDS = ("Thorns", 3), ("Embers", 4), ("Acid", 5), ("Broken glass", 2)


def dungeon_id(rules: Rules, typed: str) -> str:
    """Return the id that was typed, or that of the dungeon whose name was."""
    key, dungeons = slug(typed), rules.arena.dungeon.dungeons
    named = (each for each, dungeon in dungeons.items() if slug(dungeon.name) in (key, f"the-{key}"))
    return key if key in dungeons else next(named, key)


def find_dungeon(rules: Rules, key: str) -> Dungeon:
    """Return one of the rules' dungeons, or for an id such as "random-7" the one that this seed generates."""
    dungeons = rules.arena.dungeon.dungeons
    if key in dungeons:
        return dungeons[key]
    if found := re.fullmatch(rf"{RANDOM}-([0-9]{{1,30}})", key):
        return generate(rules, int(found[1]))
    raise unknown("dungeon", key, [*dungeons, f"{RANDOM}-1"])


class _Quarter:
    """The top left quarter of a map, with the middle row and column. Its entrance is in the corner."""

    def __init__(self, width: int, height: int, rng: Random) -> None:
        self.width, self.height, self.rng = width, height, rng
        self.marks = {(x, y): FLOOR for y in range(height) for x in range(width)}

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.rng.random() * len(items))]

    def divide(self, left: int, top: int, right: int, bottom: int) -> None:
        """Wall an area into two with a doorway between, and each of those again."""
        across = right - left < bottom - top or (right - left == bottom - top and self.rng.random() < 0.5)
        low, high, first, last = (top, bottom, left, right) if across else (left, right, top, bottom)

        def square(line: int, along: int) -> Square:
            return (along, line) if across else (line, along)

        # A wall must not end against the doorway of another.
        lines = [
            line
            for line in range(low + _ROOM, high - _ROOM + 1)
            if all(self.marks.get(square(line, end), WALL) == WALL for end in (first - 1, last + 1))
        ]
        if not lines or (right - left + 1) * (bottom - top + 1) <= 12 + 16 * self.rng.random():
            return
        line = self.pick(lines)
        self.marks.update({square(line, along): WALL for along in range(first, last + 1)})
        self.marks[square(line, self.pick(range(first, last + 1)))] = self.pick((DOOR, DOOR, FLOOR))
        if (
            last - first > 3
            and self.marks[short_cut := square(line, self.pick(range(first, last + 1)))] == WALL
        ):
            self.marks[short_cut] = self.pick((TRAP, TRAP, DOOR))
        for start, end in (low, line - 1), (line + 1, high):
            self.divide(*square(start, first), *square(end, last))

    def free(self) -> list[Square]:
        """List the plain floor that is not beside the entrance, in a new order."""
        squares = [at for at, mark in self.marks.items() if mark == FLOOR and max(at) > 1]
        shuffle(squares, self.rng.random)
        return squares

    def may_block(self, square: Square) -> bool:
        """Say whether the open squares round this one stay joined without it."""
        ring = [(square[0] + dx, square[1] + dy) for dx, dy in _AROUND]
        rest = [at for at in ring if self.marks.get(at, WALL) not in SOLID]
        joined = rest[:1]
        for x, y in joined:
            joined += [at for at in rest if at not in joined and max(abs(at[0] - x), abs(at[1] - y)) == 1]
        return len(joined) == len(rest)

    def put(self, mark: str, squares: Sequence[Square], most: int) -> None:
        for square in squares:
            if most and self.marks.get(square) == FLOOR and (mark not in SOLID or self.may_block(square)):
                self.marks[square] = mark
                most -= 1

    def many(self, thing: str) -> int:
        return max(1, self.width * self.height // _SQUARES_EACH[thing])

    def mirrored(self, width: int, height: int) -> list[list[str]]:
        return [
            [self.marks[min(x, width - 1 - x), min(y, height - 1 - y)] for x in range(width)]
            for y in range(height)
        ]


def generate(rules: Rules, seed: int, width: int = 13, height: int = 13) -> Dungeon:
    """Generate a dungeon for one to four, in which every entrance reaches every treasure and exit."""
    check_range("A generated dungeon's width", width, SMALLEST, MAX_BOARD)
    check_range("A generated dungeon's height", height, SMALLEST, MAX_BOARD)
    own = rules.arena.dungeon
    quarter = _Quarter((width + 1) // 2, (height + 1) // 2, Random(f"dungeon {checked_seed(seed)}"))
    pick, right, bottom = quarter.pick, quarter.width - 1, quarter.height - 1
    quarter.divide(0, 0, right, bottom)
    quarter.marks[0, 0], quarter.marks[right, bottom] = "a", PRIZE
    edges = [(right, y) for y in range(bottom)], [(x, bottom) for x in range(right)]
    quarter.put(EXIT, pick(edges), 1)

    by_strength = sorted(own.monsters.values(), key=lambda monster: monster.wounds)
    # Mirroring makes two of each guard, which is too many of the strongest.
    lesser, greater = (
        by_strength[: len(by_strength) // 2 + 1],
        by_strength[len(by_strength) // 2 : -1] or by_strength,
    )
    quarter.put(pick(greater).letter, pick([[(right, bottom - 1)], [(right - 1, bottom)]]), 1)
    for _ in range(min(quarter.many("monster"), MAX_MONSTERS // 4 - 1)):
        quarter.put(pick(lesser).letter, [at for at in quarter.free() if max(at) > 3], 1)
    quarter.put(CHEST, quarter.free(), quarter.many(CHEST) + 1)
    for _ in range(quarter.many("patch")):
        for x, y in quarter.free()[:1]:
            patch = [(x, y), *((x + dx, y + dy) for dx, dy in _AROUND[1::2] if max(x + dx, y + dy) > 1)]
            quarter.put(pick((PIT, PIT, GROUND)), patch, pick((2, 3, 4)))
    quarter.put(COVER, quarter.free(), quarter.many(COVER))

    grid = quarter.mirrored(width, height)
    grid[-1][-1], grid[-1][0], grid[0][-1] = "b", "c", "d"
    # With an even side the middle is several squares, and only one can hold the prize.
    rows = tuple("".join(row).replace(PRIZE, CHEST) for row in grid)
    rows = (*rows[:bottom], rows[bottom][:right] + PRIZE + rows[bottom][right + 1 :], *rows[bottom + 1 :])

    name = f"The {pick(_MOODS)} {pick(_PLACES)}"
    board, pace = board_of(name, rows), own.pace or min(each.move for each in rules.arena.fighters.values())
    middle = board.square(right, bottom)
    trip = turns_to(board, 0, (middle,), pace) + turns_to(board, middle, board.exits, pace)
    torch = min(MAX_TORCH, 12 + 2 * trip)
    prizes = [key for key, treasure in own.treasures.items() if not treasure.copies]
    prize = pick(prizes or list(own.treasures))
    bag = [treasure.gold for treasure in own.treasures.values() for _ in range(treasure.copies)]
    in_all = len(board.chests) * fmean(bag) + own.treasures[prize].gold
    traps, (ground, ground_wounds) = list(own.traps), pick(_GROUNDS)
    shuffle(traps, quarter.rng.random)
    return Dungeon(
        name=name,
        about=f"Generated from seed {seed}.",
        rows=rows,
        torch=torch,
        goal=round(min(_GOAL_SHARE * in_all, _GOAL_PACE * torch)),
        prize=prize,
        ground=ground,
        ground_wounds=ground_wounds,
        traps=(traps[0], traps[1], traps[2], traps[3]),
    )
