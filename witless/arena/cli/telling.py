"""Telling a recorded game, a duel or a dungeon, move by move."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from witless.arena import commentary, dungeon
from witless.arena.cards import SUIT_LETTERS, SUITS
from witless.arena.dungeon import DelveReplay, Dungeon
from witless.arena.dungeon.board import board_of
from witless.arena.dungeon.replay import KIND as DELVE_KIND
from witless.arena.engine.events import Event
from witless.arena.engine.match import Match
from witless.arena.replay import Replay
from witless.cli.common import console, print_json
from witless.errors import printable
from witless.files import parse_json, read_text, save_new, slug
from witless.limits import MAX_REPLAY_BYTES
from witless.words import listed

ReasonsOption = Annotated[bool, typer.Option("--reasons", help="Give each bot's reason for each choice.")]
SaveOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Save a replay to a new file.")]
# Where the output has no suit symbols, as in a Windows pipe, cards are spelt as they can be typed.
_PLAIN = str.maketrans(f"{SUITS}−", f"{SUIT_LETTERS}-")
_STYLES = {
    **dict.fromkeys(("ability", "trick", "use"), "bold magenta"),
    **dict.fromkeys(("take", "spill", "drop", "bounty", "leave"), "yellow"),
    "damage": "red",
    "heal": "green",
    "knockout": "bold red",
    "end": "bold",
}


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


def players_named(bots: str, seats: int) -> list[str]:
    """Read `--bots`: one name for all the seats, or one each with commas."""
    players = [slug(name) for name in bots.split(",")]
    return players * seats if len(players) == 1 else players


def read_replay(path: Path) -> Replay:
    text, name = read_text(path, MAX_REPLAY_BYTES), str(path)
    kind = parse_json(text, name, limit=MAX_REPLAY_BYTES).get("kind")
    return (DelveReplay if kind == DELVE_KIND else Replay).from_text(text, name)


def say(text: str, style: str | None = None) -> None:
    if not console.encoding.startswith("utf"):
        text = text.translate(_PLAIN)
    console.print(printable(text), style=style, soft_wrap=True)


def drawn(plan: Dungeon) -> str:
    """Draw a dungeon's map as text, with the names of its columns and rows."""
    board = board_of(plan.name, plan.rows)
    columns = [board.label(x).removesuffix("1") for x in range(board.width)]
    lines = [("", columns), *((str(number), list(row)) for number, row in enumerate(plan.rows, 1))]
    return "\n".join(
        f"{name:>4}  {' '.join(c.rjust(len(columns[-1])) for c in cells)}" for name, cells in lines
    )


def save_and_show(record: Replay, save: Path | None, reasons: bool, as_json: bool) -> None:
    try:
        if save:
            save_new(save, record.to_text())
    finally:
        # A game that cannot be saved is still told, since its seed may be a new one.
        show(record, reasons, as_json)


def show(record: Replay, reasons: bool, as_json: bool) -> None:
    match, tell = record.match, _teller(record)
    if as_json:
        print_json(_data(record))
        return
    say(f"{_heading(record)} Seed {record.seed}.", "bold")
    if isinstance(record, DelveReplay):
        say(f"\n{drawn(record.match.dungeon)}\n\n  The torch starts at {record.match.dungeon.torch}.")
    shown = 0
    for beat in commentary.beats(record.events):
        if beat[0].round != shown:
            shown = beat[0].round
            say(f"\nRound {shown}", "bold")
        if reasons and (why := commentary.reason(beat)):
            say(f'  {match.names[why[0]]}: "{why[1]}"', "dim italic")
        for event in beat:
            # A monster's event is only its reason, and what it does follows.
            if reasons or event.kind != "monster":
                style = "dim italic" if event.kind == "monster" else _STYLES.get(event.kind)
                say(f"{chr(10) if event.kind == 'end' else '  '}{tell(event, match)}", style)


def _teller(record: Replay) -> Callable[[Event, Match], str]:
    return dungeon.tell if isinstance(record, DelveReplay) else commentary.tell


def _heading(record: Replay) -> str:
    match = record.match
    sides = [f"{name} ({player})" for name, player in zip(match.names, record.players, strict=False)]
    if isinstance(record, DelveReplay):
        return f"{listed(sides)} in {match.board.name}."
    teams = [
        listed([side for side, its in zip(sides, match.teams, strict=True) if its == team])
        for team in dict.fromkeys(match.teams)
    ]
    return f"{' against '.join(teams)}. Map: {match.board.name}."


def _data(record: Replay) -> dict[str, Any]:
    match, end, tell = record.match, record.events[-1], _teller(record)
    setting: dict[str, Any] = {"teams": match.teams, "map": match.map_id}
    if isinstance(record, DelveReplay):
        gold = [purse.score for purse in record.events[-1].purses]
        setting = {"dungeon": match.map_id, "names": match.names, "gold": gold}
    return {
        "fighters": match.fighters,
        "players": record.players,
        **setting,
        "seed": record.seed,
        "winner": match.fighters[end.winners[0]] if end.winners else None,
        "winning_seats": end.winners,
        "rounds": end.round,
        "events": [{"text": tell(event, match), **event.to_data()} for event in record.events],
    }
