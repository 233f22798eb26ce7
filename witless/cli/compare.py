"""`witless compare`: what a change of rules does to both games."""

import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.table import Table
from rich.text import Text

from witless.cli.cluster import ClusterOption, executor_at
from witless.cli.common import (
    INTERRUPTED,
    JsonOption,
    WorkersOption,
    console,
    print_json,
    progress,
)
from witless.compare import words
from witless.compare.measures import DUELS, Comparison, comparing
from witless.errors import printable
from witless.rules import rules_of_book
from witless.rules.books import book_for
from witless.rules.model import GAMES

app = typer.Typer()

BOOK_NAMES = "book", "default"
OWN_RULES = "To measure what a book's own rules do, put RulesComparison(measure=FUNCTION) in a chapter."


@app.command()
def compare(
    context: typer.Context,
    a: Annotated[str, typer.Argument(metavar="A", help="A rules file, or 'book' for the rules as shipped.")],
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
    files = (None, _file(a)) if b is None else (_file(a), _file(b))
    book = book_for(*files)
    before, after = (rules_of_book(book, file) for file in files)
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
        print("Stopped early: these are the cases that had finished.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED)


def _file(name: str) -> Path | None:
    return None if name.lower() in BOOK_NAMES and not Path(name).is_file() else Path(name)


def _print(report: Comparison) -> None:
    console.print(words.headline(report), style="bold")
    if not report.differences:
        return
    table = _table("Rule", "Before", "After")
    for each in report.differences:
        table.add_row(
            *map(printable, (each.key, words.rule_value(each.before), words.rule_value(each.after)))
        )
    console.print(table)
    if {each.key.partition(".")[0] for each in report.differences} - {*GAMES, "games"}:
        console.print(OWN_RULES)
    for part in words.parts(report):
        console.print(Text.assemble((f"{part.title}. ", "bold"), part.note))
        if not part.cases:
            console.print()
            continue
        table = _table(part.column, *(words.MEASURES[measure] for measure in next(iter(part.cases.values()))))
        for case, figures in part.cases.items():
            cells = (
                Text(
                    f"{words.before_and_after(measure, change)}\n{words.judgement(measure, change)}",
                    style="dim" if change.verdict in ("same", "noise") else "",
                )
                for measure, change in figures.items()
            )
            table.add_row(printable(case), *cells)
        console.print(table)
    if report.matchups:
        console.print("± is how far luck alone could move a figure. Four times the --duels halves it.")


def _table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    return table
