"""What `witless check` says of a replay, and of arena rules that load but cannot be played."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

from witless.arena import replay
from witless.arena.cli.telling import read_replay
from witless.arena.dungeon import dungeon_faults
from witless.arena.dungeon import replay as dungeon_replay
from witless.arena.engine.board import Board
from witless.arena.names import check_names
from witless.arena.schema import BRAWL_STARTS, COVER, DUEL_STARTS, FLOOR, PIT, Map
from witless.cli.check import InspectedFile
from witless.cli.common import warn
from witless.errors import FileError
from witless.files import parse_toml, read_text
from witless.rules import Rules, load_rules
from witless.rules.reader import match
from witless.rules.source import key_lines, line_of


def _unconnected_starts(plan: Map) -> str:
    """Name the first two starting squares with no way between them on foot, if there are any."""
    board = Board(plan)
    for marks in DUEL_STARTS, BRAWL_STARTS:
        for one, other in combinations([mark for mark in marks if mark in board.starts], 2):
            if board.starts[other] not in board.walks(board.starts[one]):
                return f"The starting squares {one} and {other}"
    return ""


def _findings(rules: Rules) -> Iterator[tuple[str, str, bool]]:
    """Yield each map's problems: the rule's key, a message, and whether it makes the map unplayable."""
    for name, plan in rules.arena.maps.items():
        key = f"arena.maps.{name}.rows"
        walls = tuple(row.replace(PIT, FLOOR).replace(COVER, FLOOR) for row in plan.rows)
        if starts := _unconnected_starts(replace(plan, rows=walls)):
            yield key, f"{starts} are walled apart, so those fighters can never meet.", True
        elif starts := _unconnected_starts(plan):
            yield key, f"{starts} have no way between them on foot, so only ranged attacks can land.", False
    for name, dungeon in rules.arena.dungeon.dungeons.items():
        for finding in dungeon_faults(dungeon, rules):
            field = "goal" if finding.solo_only else "rows"
            yield f"arena.dungeon.dungeons.{name}.{field}", finding.message, not finding.solo_only


def _table_at(data: Any, *key: str) -> Mapping[str, Any]:
    """Return the table at `key` in a file's data, however it is spelt there, or else an empty one."""
    for part in key:
        data = data.get(match(part, data)) if isinstance(data, Mapping) else None
    return data if isinstance(data, Mapping) else {}


def _reused_ids(data: Mapping[str, Any]) -> Iterator[tuple[str, str, bool]]:
    """Yield a warning for each entry that is written out like a new rule, but has a built-in rule's id."""
    for table, required in ("modifiers", "change"), ("triggers", "on"):
        for name, rule in getattr(load_rules().arena, table).items():
            entry = _table_at(data, "arena", table, name)
            if match("name", entry) and match(required, entry):
                message = (
                    f"is the id of the built-in {rule.name}, so this changes that rule, which keeps its "
                    "owner and any key left out here. For a new rule, choose another id."
                )
                yield f"arena.{table}.{name}", message, False


def check_rules(rules: Rules, path: Path | None) -> None:
    """Refuse a map that cannot be played, or fighters who share a name. `path` is the last file read."""
    source = read_text(path) if path else ""
    lines, faults = key_lines(source), []
    reused = _reused_ids(parse_toml(source, str(path))) if path else ()
    for key, message, is_fault in (*_findings(rules), *reused):
        line = line_of(tuple(key.split(".")), lines)
        text = f"{path or 'The rules'}{f', line {line}' if line else ''}: {key}: {message}"
        if is_fault:
            faults.append(text)
        else:
            warn(text)
    if faults:
        raise FileError(faults)
    check_names(rules)


def check_file(file: InspectedFile, rules: Path | None) -> str | None:
    """Check a replay, and say what kind it is. Return None for any other file."""
    kind = file.keys.get("kind") if file.form == "json" else None
    if kind not in (replay.KIND, dungeon_replay.KIND):
        return None
    read_replay(file.path)
    return "a replay" if kind == replay.KIND else "a replay of a dungeon game"
