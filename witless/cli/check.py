"""`witless check`: every fault of a book or of a file, in one go."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from witless.arena import replay
from witless.arena.dungeon import replay as dungeon_replay
from witless.arena.names import check_names
from witless.cli.common import RulesOption, command_rules
from witless.cli.hosts import check_book
from witless.cli.map_checks import check_maps
from witless.cli.telling import read_replay
from witless.errors import printable
from witless.files import collect_warnings, parse_json, read_bytes, read_text
from witless.files.kinds import inspect_file, size_limit
from witless.lessons import parse_lesson
from witless.limits import MAX_REPLAY_BYTES
from witless.minion.fights import Tracker
from witless.minion.fights.roster.files import FIGHTER_KEYS, read_sheet
from witless.minion.fights.roster.model import players_side, same_side
from witless.rules import differences, parse_rules, rules_of_book
from witless.rules.books import RULES_FILE, book_for
from witless.words import count

app = typer.Typer()


def _rules_verdict(path: Path, under: Path | None) -> str:
    """What a rules file changes and what it declares, when laid over the rules file `under`, if any."""
    book = book_for(path)
    if under:
        before = rules_of_book(book, under)
        after = parse_rules(read_text(path), before, str(path))
    else:
        is_the_books = book is not None and path.resolve() == (book / RULES_FILE).resolve()
        before, after = rules_of_book(None if is_the_books else book, None), rules_of_book(book, path)
    check_maps(after, path)
    check_names(after)
    new = {name: section for name, section in after.own.items() if name not in before.own}
    parts = [f"{count(len(section.notes), 'rule')} declared in [{name}]" for name, section in new.items()]
    changes = [each for each in differences(before, after) if each.key not in (*new, "games")]
    if changes or not parts:
        parts.insert(0, f"house rules with {count(len(changes), 'change')}")
    return "; ".join(parts)


def _roster_verdict(path: Path, rules: Path | None) -> str:
    sheet = read_sheet(read_bytes(path), command_rules(rules), str(path))
    for remark in sheet.remarks:
        print(printable(remark), file=sys.stderr)
    alone = "" if sheet.has_two_sides else ", all on one side, so a fight needs foes added"
    sides: Counter[str] = Counter()
    for fighter in sheet.fighters:
        sides[same_side(fighter.side, list(sides))] += fighter.count
    each = ", ".join(f"{side} {number}" for side, number in sides.items())
    players = players_side(sheet.fighters)
    whose = f"the players' side is {players}" if players else "no side is marked as the players'"
    return f"a roster of {sides.total()}{alone or f' ({each}); {whose}'}"


def _saved_verdict(path: Path) -> str:
    text, name = read_text(path, MAX_REPLAY_BYTES), str(path)
    # Each kind has its own format numbers, and its reader checks them.
    kind = parse_json(text, name, newest=sys.maxsize, limit=MAX_REPLAY_BYTES).get("kind")
    if kind in (replay.KIND, dungeon_replay.KIND):
        read_replay(path)
        return "a replay" if kind == replay.KIND else "a replay of a dungeon game"
    Tracker.load(text, name)
    return "a saved fight"


def file_kind(data: bytes, name: str) -> str:
    """Say whether a file is a `roster`, house `rules`, a `lesson`, or `json` that Witless saved."""
    form, keys = inspect_file(data, name)
    if form != "toml":
        return "json" if form == "json" else "roster"
    if any(isinstance(keys.get(key), list) for key in ("step", "steps")):
        return "lesson"
    return "roster" if any(key in FIGHTER_KEYS for key in keys) else "rules"


def _verdict(path: Path, rules: Path | None) -> str:
    kind = file_kind(read_bytes(path, size_limit(path.name)), str(path))
    if kind == "json":
        return _saved_verdict(path)
    if kind == "lesson":
        return f"a lesson of {count(len(parse_lesson(read_text(path), str(path)).step), 'step')}"
    return _roster_verdict(path, rules) if kind == "roster" else _rules_verdict(path, rules)


@app.command()
def check(
    path: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="A rules file, roster, lesson, saved fight or replay; or a book's folder."
        ),
    ] = None,
    rules: RulesOption = None,
) -> None:
    """List every fault of a file, or of the book that you are in."""
    if path is None or path.is_dir() or (path.suffix in (".md", ".ipynb", ".yml") and path.exists()):
        check_book(path, rules)
        return
    # Some files are read more than once, and one warning is enough.
    with collect_warnings() as warnings:
        try:
            verdict = _verdict(path, rules)
        finally:
            for warning in warnings:
                print(printable(warning), file=sys.stderr)
    print(printable(f"{path} is sound: {verdict}."))
