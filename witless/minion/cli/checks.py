"""What `witless check` says of a roster or a saved fight."""

from pathlib import Path

from witless.cli.check import InspectedFile
from witless.cli.common import command_rules, warn
from witless.files import read_bytes, read_text
from witless.limits import MAX_SAVE_BYTES
from witless.minion.fights import Tracker
from witless.minion.fights.roster.files import FIGHTER_KEYS, read_sheet
from witless.minion.fights.roster.model import players_side, sides_of
from witless.minion.fights.tracker.saves import KIND


def check_file(file: InspectedFile, rules: Path | None) -> str | None:
    """Check a roster or a saved fight, and say what it holds. Return None for any other file."""
    if file.form == "json":
        if file.keys.get("kind") != KIND:
            return None
        Tracker.load(read_text(file.path, MAX_SAVE_BYTES), str(file.path))
        return "a saved fight"
    if file.form == "toml" and not any(key in FIGHTER_KEYS for key in file.keys):
        return None
    return _check_roster(file.path, rules)


def _check_roster(path: Path, rules: Path | None) -> str:
    sheet = read_sheet(read_bytes(path), command_rules(rules), str(path))
    for remark in sheet.remarks:
        warn(remark)
    rows, sides = sheet.fighters, sides_of(sheet.fighters)
    size = sum(row.count for row in rows)
    if len(sides) == 1:
        return f"a roster of {size}, all on one side, so a fight needs foes added"
    each = ", ".join(f"{side} {sheet.roster().size(side)}" for side in sides)
    players = players_side(rows)
    whose = f"the players' side is {players}" if players else "no side is marked as the players'"
    return f"a roster of {size} ({each}); {whose}"
