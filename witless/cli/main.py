"""Gathers the commands, and turns bad input into one message and exit status 2."""

import io
import sys

import typer

from witless.cli import attack, balance, check, combos, compare, duel, encounter, hosts
from witless.errors import WitlessError, printable

app = typer.Typer(
    help="An interactive rulebook for Witless Minion and an arena duel with ordinary cards.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in hosts, check, attack, encounter, duel, combos, balance, compare:
    app.add_typer(commands.app)


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        # A Windows pipe has no suit symbols.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], prog_name="witless", standalone_mode=False))
    except WitlessError as error:
        message = str(error)
    except typer.TyperException as error:
        message = error.format_message()
    print(printable(message), file=sys.stderr)
    sys.exit(2)
