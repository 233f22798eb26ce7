"""Gathers the commands under one name."""

import typer

from witless.cli import attack, balance, check, combos, compare, delve, duel, encounter, exploit, hosts, tune

app = typer.Typer(
    help="An interactive rulebook for Witless Minion and an arena duel with ordinary cards.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in hosts, check, attack, encounter, duel, delve, combos, balance, tune, exploit, compare:
    app.add_typer(module.app)
