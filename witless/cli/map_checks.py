"""What `witless check` finds wrong with maps that are well drawn, and so load, but cannot be played."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from witless.arena.dungeon import dungeon_faults
from witless.arena.engine.board import Board
from witless.arena.schema import BRAWL_STARTS, COVER, DUEL_STARTS, FLOOR, PIT, Map
from witless.errors import FileError, printable
from witless.files import read_text
from witless.rules import Rules
from witless.rules.source import key_lines, line_of


def _apart(plan: Map) -> str:
    """The first two starting squares with no way between them on foot, in words."""
    board = Board(plan)
    for marks in DUEL_STARTS, BRAWL_STARTS:
        for one, other in combinations([mark for mark in marks if mark in board.starts], 2):
            if board.starts[other] not in board.walks(board.starts[one]):
                return f"The starting squares {one} and {other}"
    return ""


def _findings(rules: Rules) -> Iterator[tuple[str, str, bool]]:
    """Each finding's key, its words, and whether it is a fault."""
    for name, plan in rules.arena.maps.items():
        key = f"arena.maps.{name}.rows"
        walls = tuple(row.replace(PIT, FLOOR).replace(COVER, FLOOR) for row in plan.rows)
        if starts := _apart(replace(plan, rows=walls)):
            yield key, f"{starts} are walled apart, so those fighters can never meet.", True
        elif starts := _apart(plan):
            yield key, f"{starts} have no way between them on foot, so only ranged attacks can land.", False
    for name, dungeon in rules.arena.dungeon.dungeons.items():
        for finding in dungeon_faults(dungeon, rules):
            field = "goal" if finding.solo_only else "rows"
            yield f"arena.dungeon.dungeons.{name}.{field}", finding.message, not finding.solo_only


def check_maps(rules: Rules, path: Path | None) -> None:
    """Refuse rules with a map that cannot be played. `path` is the rules file that was read last."""
    lines = key_lines(read_text(path)) if path else {}
    faults = []
    for key, message, is_fault in _findings(rules):
        line = line_of(tuple(key.split(".")), lines)
        text = f"{path or 'The rules'}{f', line {line}' if line else ''}: {key}: {message}"
        if is_fault:
            faults.append(text)
        else:
            print(printable(text), file=sys.stderr)
    if faults:
        raise FileError(faults)
