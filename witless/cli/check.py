"""`witless check`: every fault of a book or of a file, in one go."""

import re
from pathlib import Path
from typing import Annotated

import typer

from witless import Rules, load_rules
from witless.arena import replay
from witless.cli.common import RulesOption
from witless.cli.hosts import hand_over
from witless.errors import printable
from witless.files import parse_json, read_text
from witless.minion.fights import Tracker, parse_roster
from witless.rules import differences, parse_rules
from witless.words import count

app = typer.Typer()


def _verdict(path: Path, rules: Rules) -> str:
    text, name = read_text(path), str(path)
    if path.suffix.lower() == ".json" or text.lstrip().startswith("{"):
        if parse_json(text, name).get("kind") == replay.KIND:
            replay.Replay.from_text(text, name)
            return "a replay"
        Tracker.load(text, name)
        return "a saved fight"
    is_toml = path.suffix.lower() == ".toml" or re.search(r"(?m)^\s*\[[\w. -]+\]\s*(#|$)", text)
    if (
        path.suffix.lower() in (".csv", ".tsv")
        or not is_toml
        or re.search(r"(?im)^\s*(\[\[\s*fighters?\s*\]\]|fighters?\s*=\s*\[)", text)
    ):
        return f"a roster of {sum(fighter.count for fighter in parse_roster(text, rules, name))}"
    changes = differences(rules, parse_rules(text, rules, name))
    return f"house rules with {count(len(changes), 'change')}"


@app.command()
def check(
    path: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="A rules file, roster, saved fight or replay; or a book's folder."
        ),
    ] = None,
    rules: RulesOption = None,
) -> None:
    """List every fault of a file, or of the book that you are in."""
    if path is None or path.is_dir() or (path.suffix in (".md", ".yml") and path.exists()):
        hand_over("check", folder=path, rules=rules)
    print(printable(f"{path} is sound: {_verdict(path, load_rules(rules))}."))
