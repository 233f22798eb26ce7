"""Gathers the commands under one name."""

from importlib.metadata import version
from typing import Annotated

import typer

from witless.cli import attack, balance, check, combos, compare, delve, duel, encounter, exploit, hosts, tune

app = typer.Typer(
    help="An interactive rulebook for Witless Minion and an arena duel with ordinary cards.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"witless {version('witless')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


for module in hosts, check, attack, encounter, duel, delve, combos, balance, tune, exploit, compare:
    app.add_typer(module.app)
