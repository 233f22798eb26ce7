"""`witless duel` and `witless replay`: one duel, told move by move."""

from pathlib import Path
from typing import Annotated

import typer

from witless.arena.bots import BOTS, DEFAULT_BOT, play_duel
from witless.arena.cli.telling import (
    ReasonsOption,
    SaveOption,
    new_seed,
    players_named,
    read_replay,
    save_and_show,
    show,
)
from witless.arena.engine.match import Match
from witless.arena.replay import Replay
from witless.cli.common import JsonOption, RulesOption, command_rules
from witless.errors import WitlessError
from witless.files import slug


def duel(
    fighters: Annotated[list[str], typer.Argument(help="Two to four fighters, such as: knight ranger.")],
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same duel.", show_default="a new one")
    ] = None,
    bots: Annotated[
        str, typer.Option("--bots", "--bot", help=f"One for all, or one each with commas: {', '.join(BOTS)}.")
    ] = DEFAULT_BOT,
    map_id: Annotated[
        str | None, typer.Option("--map", help="The map to fight on.", show_default="the rules' own")
    ] = None,
    teams: Annotated[
        str | None, typer.Option(help="A team for each fighter, such as a,b,a,b.", show_default="each alone")
    ] = None,
    save: SaveOption = None,
    reasons: ReasonsOption = False,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Watch bots fight one arena duel, told move by move."""
    match = Match(
        command_rules(rules), fighters, map_id=map_id, teams=None if teams is None else _teams(teams)
    )
    players = players_named(bots, len(fighters))
    played = play_duel(match, new_seed() if seed is None else seed, players)
    save_and_show(Replay.of(played, players), save, reasons, as_json)


def replay(
    file: Annotated[Path, typer.Argument(help="A replay, saved by the book or with --save.")],
    reasons: ReasonsOption = False,
    as_json: JsonOption = False,
) -> None:
    """Tell a saved duel or dungeon game again, under the rules that it was played with."""
    show(read_replay(file), reasons, as_json)


def _teams(text: str) -> list[int]:
    labels = [slug(label) for label in text.split(",")]
    if not all(labels):
        raise WitlessError("Give --teams a name for each fighter's team, with commas: a,b,a,b.")
    return [labels.index(label) for label in labels]
