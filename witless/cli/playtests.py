"""`witless playtests`: sums up the games and notes that readers have sent."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from rich.padding import Padding

from witless.cli.common import JsonOption, console, print_json, print_table, progress, warn
from witless.errors import WitlessError, printable
from witless.files import collect_warnings, read_bytes, save_new
from witless.jobs import finish
from witless.limits import MAX_REPLAY_BYTES
from witless.playtests import words
from witless.playtests.inbox import Inbox
from witless.playtests.summary import Summary, summarize
from witless.rules import rules_of_book
from witless.rules.books import book_for


def _files_in(folder: Path, skipped: list[str]) -> Iterator[Path]:
    """Yield the files in a folder and below it, in a fixed order, but for hidden ones."""
    for parent, folders, names in os.walk(
        folder, onerror=lambda error: skipped.append(f"Cannot read {error.filename}: {error.strerror}.")
    ):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(Path.is_file, paths)


def read_folder(folder: Path) -> Inbox:
    """Read every file in a folder, or the one file that is named, for the book that it or we are in."""
    from witless_widgets.kit.book import book_id

    if not folder.exists():
        raise WitlessError(f"There is no folder {folder}.")
    book = book_for(folder / "any")
    inbox = Inbox(rules_of_book(book), book_id(book) if book else "")
    for path in _files_in(folder, inbox.skipped) if folder.is_dir() else [folder]:
        try:
            data = read_bytes(path, MAX_REPLAY_BYTES)
        except WitlessError as error:
            inbox.skipped.append(str(error))
        else:
            inbox.add(str(path), data)
    return inbox


def _print(summary: Summary) -> None:
    console.print(words.headline(summary), style="bold")
    for each in words.figure_tables(summary):
        print_table(each)
    if summary.groups:
        console.print(words.HOW_TO_READ)
    for chapter, places in words.notes_by_place(summary):
        console.print(printable(f"\nNotes on {chapter}"), style="bold")
        for quote, notes in places:
            console.print(Padding.indent(console.render_str(printable(quote)), 2), style="italic")
            for note in notes:
                text = printable(f"{words.note_author(note)}: {note['text']}")
                console.print(Padding.indent(console.render_str(text), 4))


def playtests(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Holds readers' playtests, and replays.")],
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also save the notes, for a spreadsheet.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Sum up the games and notes that readers have sent."""
    with collect_warnings() as warnings:
        inbox = read_folder(folder)
    for message in (*warnings, *(f"Skipped: {each}" for each in inbox.skipped)):
        warn(message)
    with progress("Bots are playing the same line-ups", 1) as advance:
        summary = finish(summarize(inbox), advance)
    if csv:
        save_new(csv, words.notes_csv(summary))
    if as_json:
        print_json(summary.to_data())
    else:
        _print(summary)
