"""`witless duel` and `witless replay`: one duel, told move by move."""

import secrets
from pathlib import Path
from typing import Annotated, Any

import typer

from witless.arena.bots import BOTS, DEFAULT_BOT, play_duel
from witless.arena.cards import SUIT_LETTERS, SUITS
from witless.arena.commentary import beats, reason, tell
from witless.arena.describe import listed
from witless.arena.engine.match import Match
from witless.arena.replay import Replay
from witless.cli.common import JsonOption, RulesOption, console, print_json
from witless.errors import WitlessError, printable
from witless.files import read_text, save_new, slug
from witless.limits import MAX_REPLAY_BYTES
from witless.rules import load_rules

app = typer.Typer()

ReasonsOption = Annotated[bool, typer.Option("--reasons", help="Give each bot's reason for each choice.")]
# Where the output has no suit symbols, as in a Windows pipe, cards are spelt as they can be typed.
_PLAIN = str.maketrans(f"{SUITS}−", f"{SUIT_LETTERS}-")
_STYLES = {"ability": "bold magenta", "damage": "red", "heal": "green", "knockout": "bold red", "end": "bold"}


@app.command()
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
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save a replay to a new file.")] = None,
    reasons: ReasonsOption = False,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Watch bots fight one arena duel, told move by move."""
    match = Match(load_rules(rules), fighters, map_id=map_id, teams=None if teams is None else _teams(teams))
    players = [slug(name) for name in bots.split(",")]
    if len(players) == 1:
        players *= len(fighters)
    played = play_duel(match, secrets.randbelow(1_000_000) if seed is None else seed, players)
    record = Replay.of(played, players)
    try:
        if save:
            save_new(save, record.to_text())
    finally:
        # A duel that cannot be saved is still told, since its seed may be a new one.
        _show(record, reasons, as_json)


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A replay, saved by the book or by `witless duel --save`.")],
    reasons: ReasonsOption = False,
    as_json: JsonOption = False,
) -> None:
    """Tell a saved arena duel again, under the rules that it was played with."""
    _show(Replay.from_text(read_text(file, MAX_REPLAY_BYTES), str(file)), reasons, as_json)


def _teams(text: str) -> list[int]:
    labels = [slug(label) for label in text.split(",")]
    if not all(labels):
        raise WitlessError("Give --teams a name for each fighter's team, with commas: a,b,a,b.")
    return [labels.index(label) for label in labels]


def _show(record: Replay, reasons: bool, as_json: bool) -> None:
    if as_json:
        print_json(_data(record))
        return
    match = record.match
    sides = [f"{name} ({player})" for name, player in zip(match.names, record.players, strict=True)]
    teams = [
        listed(side for side, its in zip(sides, match.teams, strict=True) if its == team)
        for team in dict.fromkeys(match.teams)
    ]
    _say(f"{' against '.join(teams)}. Map: {match.board.name}. Seed {record.seed}.", "bold")
    shown = 0
    for beat in beats(record.events):
        if beat[0].round != shown:
            shown = beat[0].round
            _say(f"\nRound {shown}", "bold")
        if reasons and (why := reason(beat)):
            _say(f'  {match.names[why[0]]}: "{why[1]}"', "dim italic")
        for event in beat:
            _say(f"{chr(10) if event.kind == 'end' else '  '}{tell(event, match)}", _STYLES.get(event.kind))


def _say(text: str, style: str | None) -> None:
    if not console.encoding.startswith("utf"):
        text = text.translate(_PLAIN)
    console.print(printable(text), style=style, soft_wrap=True)


def _data(record: Replay) -> dict[str, Any]:
    match, end = record.match, record.events[-1]
    return {
        "fighters": match.fighters,
        "players": record.players,
        "teams": match.teams,
        "map": match.map_id,
        "seed": record.seed,
        "winner": match.fighters[end.winners[0]] if end.winners else None,
        "winning_seats": end.winners,
        "rounds": end.round,
        "events": [{"text": tell(event, match), **event.to_data()} for event in record.events],
    }
