"""Gathers the commands, and turns bad input into one message and exit status 2."""

import importlib
import io
import pkgutil
import sys

import typer

import witless.cli
from witless.cli.common import printable
from witless.errors import WitlessError

app = typer.Typer(
    help="An interactive rulebook for Witless Minion and an arena duel with ordinary cards.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for found in pkgutil.iter_modules(witless.cli.__path__):
    if found.name not in ("main", "common"):
        app.add_typer(importlib.import_module(f"witless.cli.{found.name}").app)


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        # A Windows pipe has no suit symbols.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="witless")
    except WitlessError as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2)
