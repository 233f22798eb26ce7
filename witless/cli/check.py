"""`witless check`: every fault of a book or of a file, in one go."""

import re
from pathlib import Path
from typing import Annotated

import typer

from witless import load_rules
from witless.arena import replay
from witless.cli.common import RulesOption
from witless.cli.hosts import hand_over
from witless.errors import printable
from witless.files import parse_json, read_text
from witless.minion.fights import Tracker, parse_roster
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
    new = {name: section for name, section in after.own.items() if name not in before.own}
    parts = [f"{count(len(section.notes), 'rule')} declared in [{name}]" for name, section in new.items()]
    changes = [each for each in differences(before, after) if each.key not in (*new, "games")]
    if changes or not parts:
        parts.insert(0, f"house rules with {count(len(changes), 'change')}")
    return "; ".join(parts)


def _verdict(path: Path, rules: Path | None) -> str:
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
        return f"a roster of {sum(fighter.count for fighter in parse_roster(text, load_rules(rules), name))}"
    return _rules_verdict(path, rules)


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
    print(printable(f"{path} is sound: {_verdict(path, rules)}."))
