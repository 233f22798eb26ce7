"""Options and output that the commands share."""

import json
import sys
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from witless.errors import printable
from witless.rules import Rules, rules_of_book
from witless.rules.books import RULES_FILE, book_for, own_rules_file, rules_files

if TYPE_CHECKING:
    from witless.compare.tables import TextTable

RulesOption = Annotated[
    Path | None, typer.Option("--rules", metavar="FILE", help="A rules file to lay over the book's rules.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for other programs.")]
WorkersOption = Annotated[
    int | None, typer.Option("--workers", help="Processes to use.", show_default="one for each core")
]

INTERRUPTED = 130

# Names come from users' files, so nothing printed is read as markup or as an emoji code.
console = Console(markup=False, emoji=False, highlight=False)


def warn(message: str) -> None:
    """Print a message on standard error, which keeps it out of JSON, CSV and TOML output."""
    print(printable(message), file=sys.stderr)


def describe_rules(book: Path | None, variant: Path | None) -> str:
    """Say which files `rules_of_book` reads."""
    own = own_rules_file(book)
    if own is None:
        return str(variant or "the default rules")
    books = f"the book's rules ({RULES_FILE if book == Path.cwd() else own})"
    if variant is None or variant.resolve() == own.resolve():
        return books
    if own in rules_files(book, variant):
        return f"{books}, with {variant} on top"
    return f"{variant} in place of {books}, whose sections it declares again"


def command_rules(variant: Path | None) -> Rules:
    """Load the rules for a game command: the book's, if there is one, with `--rules` on top. Say so."""
    book = book_for(variant)
    rules = rules_of_book(book, variant)
    if own_rules_file(book):
        warn(f"Using {describe_rules(book, variant)}.")
    return rules


def table(
    headings: Sequence[str],
    rows: Iterable[Iterable[str | Text]],
    *,
    right: Container[int] = (),
    ruled: bool = False,
) -> Table:
    """Build a table for `console`, in which a long cell wraps and is never cut short.

    The columns numbered in `right`, from 0, are aligned right. `ruled` draws a line under the headings.
    """
    built = Table(
        box=box.SIMPLE_HEAD if ruled else None,
        pad_edge=False,
        collapse_padding=ruled,
        show_header=any(headings),
    )
    for column, heading in enumerate(headings):
        built.add_column(printable(heading), justify="right" if column in right else "left", overflow="fold")
    for row in rows:
        built.add_row(*(printable(cell) if isinstance(cell, str) else cell for cell in row))
    return built


def print_table(words: "TextTable") -> None:
    """Print a table under its title and note. One without rows is only those."""
    console.print(Text.assemble((printable(f"\n{words.title}. "), "bold"), printable(words.note)))
    if words.rows:
        console.print(table(words.headings, words.rows, ruled=True))


def print_json(data: object) -> None:
    """Print `data` as indented JSON."""
    print(json.dumps(data, indent=2))


@contextmanager
def progress(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """Show a progress bar on standard error, if that is a terminal. Yield a function of the amount done."""
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
