"""`witless check`: lists the faults of a book or of a file."""

import sys
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from witless.cli.common import RulesOption, warn
from witless.cli.hosts import check_chapters, find_project
from witless.editions import records
from witless.errors import WitlessError, printable
from witless.files import collect_warnings, parse_json, read_bytes, read_text
from witless.files.kinds import inspect_file, size_limit
from witless.lessons import parse_lesson
from witless.limits import MAX_REPLAY_BYTES
from witless.playtests import sent
from witless.rules import Rules, differences, parse_rules, rules_of_book
from witless.rules.books import RULES_FILE, book_for
from witless.rules.games import installed_games, load
from witless.words import count


class InspectedFile(NamedTuple):
    """A file to check. `form` is csv, xlsx, toml or json, and `keys` holds the top level of the last two."""

    path: Path
    form: str
    keys: dict[str, Any]


def _check_playable(rules: Rules, path: Path | None) -> None:
    """Let each game refuse rules that load but cannot be played."""
    for game in installed_games().values():
        if game.check_rules:
            load(game.check_rules)(rules, path)


def _check_rules_file(path: Path, under: Path | None) -> str:
    """Check a rules file, laid over the rules file `under` if given. Say what it changes and declares."""
    book = book_for(path)
    if under:
        before = rules_of_book(book, under)
        after = parse_rules(read_text(path), before, str(path))
    else:
        is_the_books = book is not None and path.resolve() == (book / RULES_FILE).resolve()
        before, after = rules_of_book(None if is_the_books else book), rules_of_book(book, path)
    _check_playable(after, path)
    new = {name: section for name, section in after.own.items() if name not in before.own}
    parts = [f"{count(len(section.notes), 'rule')} declared in [{name}]" for name, section in new.items()]
    changes = [each for each in differences(before, after) if each.key not in (*new, "games")]
    if changes or not parts:
        parts.insert(0, f"house rules with {count(len(changes), 'change')}")
    return "; ".join(parts)


def _check_file(path: Path, rules: Path | None) -> str:
    """Check a lesson, a file of one of the games, or else a rules file, and say what it holds."""
    form, keys = inspect_file(read_bytes(path, size_limit(path.name)), str(path))
    if any(isinstance(keys.get(key), list) for key in ("step", "steps")):
        return f"a lesson of {count(len(parse_lesson(read_text(path), str(path)).step), 'step')}"
    if keys.get("kind") == records.KIND:
        return f"the record of edition {records.read_edition(path).name}"
    if form == "json":
        # Each kind of file has its own format numbers, and its reader checks them.
        text = read_text(path, MAX_REPLAY_BYTES)
        keys = parse_json(text, str(path), newest=sys.maxsize, limit=MAX_REPLAY_BYTES)
    if keys.get("kind") == sent.KIND:
        playtest = sent.read_playtest(keys, str(path))
        return f"a playtest of {count(len(playtest.games), 'game')} and {count(len(playtest.notes), 'note')}"
    for game in installed_games().values():
        if game.check_file and (verdict := load(game.check_file)(InspectedFile(path, form, keys), rules)):
            return str(verdict)
    if form != "toml":
        raise WitlessError(f"{path} is not a saved game, nor any other file that Witless reads.")
    return _check_rules_file(path, rules)


def _check_book(path: Path | None, rules: Path | None) -> None:
    """Check the book that holds `path`, or else the one that we are in."""
    project = find_project(rules, path)
    if path and not path.resolve().is_relative_to(project.root):
        raise WitlessError(f"{path} is not part of a book. Make one with `witless new`.")
    if path and path.suffix in (".md", ".ipynb") and path.resolve() not in project.sources.values():
        raise WitlessError(f"{path} is not a chapter until book/_toc.yml lists it.")
    _check_playable(rules_of_book(project.root, project.rules_file), project.rules_file)
    check_chapters(project)
    for remark in project.left_out.values():
        warn(remark)
    print(f"The book is sound: {len(project.chapters)} chapters.")


def check(
    path: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]",
            help="A rules file, a lesson, a game's roster or saved play, or a book's folder.",
        ),
    ] = None,
    rules: RulesOption = None,
) -> None:
    """List the faults of a file, or of the book that you are in."""
    if path is None or path.is_dir() or (path.suffix in (".md", ".ipynb", ".yml") and path.exists()):
        _check_book(path, rules)
        return
    # Some files are read more than once, and one warning is enough.
    with collect_warnings() as warnings:
        try:
            verdict = _check_file(path, rules)
        finally:
            for warning in warnings:
                warn(warning)
    print(printable(f"{path} is sound: {verdict}."))
