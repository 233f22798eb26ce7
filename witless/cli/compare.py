"""`witless compare`: what a change of rules does to both games."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from witless.cli.cluster import ClusterOption, executor_at
from witless.cli.common import (
    INTERRUPTED,
    JsonOption,
    WorkersOption,
    console,
    describe_rules,
    print_json,
    progress,
    table,
    warn,
)
from witless.compare import words
from witless.compare.report import DUELS, Comparison, comparing
from witless.rules import Rules, load_rules, rules_of_book
from witless.rules.books import book_for, own_rules_file
from witless.rules.games import installed_games

OWN_RULES = "To measure what a book's own rules do, put RulesComparison(measure=FUNCTION) in a chapter."


def compare(
    context: typer.Context,
    a: Annotated[
        str, typer.Argument(metavar="A", help="A rules file, 'book' for the book's rules, or 'default'.")
    ],
    b: Annotated[
        str | None, typer.Argument(metavar="[B]", help="The same. Without it, A is compared with the book.")
    ] = None,
    duels: Annotated[int, typer.Option(help="Duels a pairing, under each set of rules.")] = DUELS,
    seed: Annotated[int, typer.Option(help="The same seed plays the same duels.")] = 0,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """The rules that differ between A and B, and the effect on attacks, encounters and match-ups."""
    before, after = _load_both(*(("book", a) if b is None else (a, b)))
    executor = context.with_resource(executor_at(cluster))
    steps = comparing(before, after, duels=duels, seed=seed, executor=executor, workers=workers)
    report = next(steps)
    with suppress(KeyboardInterrupt), progress("Comparing", 1) as advance, closing(steps):
        for report in steps:
            advance(report.done)
    if as_json:
        print_json(report.to_data())
    else:
        _print(report)
    if report.done < 1:
        warn("Stopped early: these are the cases that had finished.")
        raise typer.Exit(INTERRUPTED)


def _load_both(*names: str) -> list[Rules]:
    """Load the rules that each name stands for, and inside a book say how they were read."""
    files = [
        None if name.lower() in ("book", "default") and not Path(name).is_file() else Path(name)
        for name in names
    ]
    book = book_for(*files)
    if not (own := own_rules_file(book)):
        return [load_rules(file) for file in files]
    # Set against its own file, "book" can only mean the rules without that file.
    names_own_file = any(file and file.resolve() == own.resolve() for file in files)
    sides = [
        (book if file or (name.lower() == "book" and not names_own_file) else None, file)
        for name, file in zip(names, files, strict=True)
    ]
    warn(f"Before: {describe_rules(*sides[0])}. After: {describe_rules(*sides[1])}.")
    return [rules_of_book(*side) for side in sides]


def _print(report: Comparison) -> None:
    console.print(words.headline(report), style="bold")
    if not report.differences:
        return
    rules = ((f"{row.title} ({row.key})", row.before, row.after) for row in words.rule_rows(report))
    console.print(table(["Rule", "Before", "After"], rules, ruled=True))
    if {each.key.partition(".")[0] for each in report.differences} - {*installed_games(), "games"}:
        console.print(OWN_RULES)
    for part in words.moved_sections(report):
        console.print(Text.assemble((f"{part.title}. ", "bold"), part.note))
        if not part.cases:
            console.print()
            continue
        rows: list[list[str | Text]] = []
        for case, figures in part.cases.items():
            cells = (
                Text(
                    f"{words.before_and_after(change)}\n{words.judgement(change)}",
                    style="dim" if change.verdict in ("same", "noise") else "",
                )
                for change in figures.values()
            )
            rows.append([case, *cells])
        console.print(table([part.column, *part.figures.values()], rows, ruled=True))
    if any(change.noise for case in report.changes for change in case):
        console.print("± is how far luck alone could move a figure. Four times the --duels halves it.")
