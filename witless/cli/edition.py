"""`witless edition`: records the book's present rules."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from witless.cli.common import WorkersOption, console, print_table, progress, table
from witless.cli.hosts import find_project
from witless.compare.report import DUELS, MAX_DUELS, comparing
from witless.compare.tables import TextTable
from witless.editions.changes import as_house_rules, edition_changes, effect_tables, new_renames
from witless.editions.records import FOLDER, edition_toml, next_edition, read_editions
from witless.errors import WitlessError, check_range, printable
from witless.files import save_new
from witless.rules import Rules, rules_of_book
from witless.rules.books import RULES_FILE, book_for
from witless.rules.wording import RuleChange


def _measure(
    root: Path, before: Rules, after: Rules, changes: list[RuleChange], duels: int, workers: int | None
) -> list[TextTable]:
    """Find what the changes do: by each game's comparison, and for a book's own rules by what it prints."""
    steps = comparing(before, after, duels=duels, workers=workers)
    with progress("Measuring what changed", 1) as advance, closing(steps):
        for report in steps:
            advance(report.done)
    tables = list(effect_tables(report))
    own = {change.key.partition(".")[0] for change in changes} & after.own.keys()
    if own and (house_rules := as_house_rules(before, after)[0]):
        from witless_widgets.site.bake.passages import under_house_rules

        tables += under_house_rules(find_project(None, root), house_rules, own)
    return tables


def _refuse_possible_rename(changes: list[RuleChange]) -> None:
    """Refuse if one rule is gone and another is new: only the author knows if it is a rename."""
    gone = [each.key for each in changes if not each.after]
    added = [each.key for each in changes if not each.before]
    if gone and added:
        raise WitlessError(
            f"Nothing was recorded. Gone: {', '.join(gone)}. New: {', '.join(added)}.\n"
            f"If a rule was only renamed, say so in {RULES_FILE}, or readers lose their house rules for it:\n"
            f'[renamed]\n"{gone[0]}" = "{added[0]}"\n'
            "If you meant to remove what is gone, run this again with --allow-removals."
        )


def edition(
    name: Annotated[str, typer.Argument(metavar="NAME", help="What readers will call it, such as 2 or 1.1.")],
    note: Annotated[str, typer.Option(help="What you want to tell readers about it.")] = "",
    allow_removals: Annotated[
        bool, typer.Option("--allow-removals", help="The rules that are gone were removed, not renamed.")
    ] = False,
    duels: Annotated[
        int, typer.Option(help="Duels a pairing, to measure a change to a sampled game.")
    ] = DUELS,
    workers: WorkersOption = None,
) -> None:
    """Record the book's present rules as an edition, in a file to commit."""
    check_range("The number of duels", duels, 1, MAX_DUELS)
    root = book_for()
    if root is None:
        raise WitlessError("This folder is not part of a book. Go to one, or make one with `witless new`.")
    rules, earlier = rules_of_book(root), read_editions(root)
    made, changes = next_edition(earlier, name, note, rules), []
    if earlier:
        before = earlier[-1].load(rules.renamed)
        changes = edition_changes(before, rules)
        if not allow_removals:
            _refuse_possible_rename(changes)
        effects = _measure(root, before, rules, changes, duels, workers)
        made = replace(made, why={change.key: "" for change in changes}, effects=tuple(effects))
    path = root / FOLDER / made.file_name
    text = edition_toml(made)
    path.parent.mkdir(exist_ok=True)
    save_new(path, text)
    if earlier:
        renames = new_renames(earlier[-1].rules.get("renamed", {}), rules.renamed)
        _print_changes(earlier[-1].title, changes, renames)
    for each in made.effects:
        print_table(each)
    then = "Say there why each rule changed, commit it" if changes else "Commit it"
    print(printable(f"Recorded {made.title} in {FOLDER}/{made.file_name}. {then}, and build the site."))


def _print_changes(since: str, changes: list[RuleChange], renames: dict[str, str]) -> None:
    if changes:
        rows = (
            (f"{each.title} ({each.key})", each.before or "(new)", each.after or "(gone)") for each in changes
        )
        console.print(table(["Rule", since, "Now"], rows, ruled=True))
    else:
        console.print(printable(f"No rule has changed since {since}."))
    for old, new in renames.items():
        console.print(printable(f"Renamed: {old} is now {new}."))
