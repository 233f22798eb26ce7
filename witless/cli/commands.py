"""Gathers the commands of the tool and of every game under the one name `witless`."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_command

from witless.rules.games import installed_games, load

_OWN_COMMANDS = (
    *(f"witless.cli.hosts:{name}" for name in ("read", "build", "apps", "lab", "new")),
    "witless.cli.check:check",
    "witless.cli.compare:compare",
    "witless.cli.dice:dice",
    "witless.cli.edition:edition",
    "witless.cli.playtests:playtests",
)


def _references() -> dict[str, str]:
    """Map each command's name to its function, as "module:name"."""
    references = *_OWN_COMMANDS, *(each for game in installed_games().values() for each in game.commands)
    return {reference.partition(":")[2]: reference for reference in references}


def single_command(name: str) -> typer.Typer:
    """Import one command, and return it as an application of its own."""
    single = typer.Typer(add_completion=False, rich_markup_mode=None)
    single.command(name)(load(_references()[name]))
    return single


class _LazyCommands(TyperGroup):
    """Imports only the command that is asked for, so that it does not wait for another game's code."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_references())

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        known = _references()
        # Typer suggests the nearest of the commands that it holds, so a misspelt name needs them all.
        for name in [cmd_name] if cmd_name in known else known:
            if name not in self.commands:
                self.add_command(get_command(single_command(name)))
        return super().get_command(ctx, cmd_name)


app = typer.Typer(
    cls=_LazyCommands, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"witless {version('witless')}")
        raise typer.Exit


@app.callback()
def _witless(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Read, write and publish interactive rulebooks, and play the games in them."""
