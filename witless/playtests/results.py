"""What a playtest keeps of a finished game, and what each kind of game must supply for that."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from witless.jobs import Job
from witless.rules import Rules
from witless.rules.changes import changes_between
from witless.rules.games import installed_games, load
from witless.rules.house import toml_key, toml_value

PERSON = "person"


@dataclass(frozen=True, slots=True)
class Side:
    """A fighter or a team. `player` is `PERSON` or a bot's name. The last two name the side's abilities."""

    name: str
    player: str
    won: bool
    used: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True, slots=True)
class Result:
    """A finished game. Its `id` is the same however it was sent.

    `line_up` is the JSON from which bots can play the same match. Games at different `place`s, such as two
    dungeons, are summed up apart, and `place_id` tells two versions of one place apart.
    """

    id: str
    kind: str
    title: str
    sides: tuple[Side, ...]
    rounds: int
    line_up: str
    place: str = ""
    place_id: str = ""


class BotGames(NamedTuple):
    """What came of some games between bots: the wins of each side, and the mean number of rounds."""

    wins: tuple[float, ...]
    rounds: float


# Plays so many games of one line-up.
Bots = Callable[[int], Job[BotGames]]


@dataclass(frozen=True, kw_only=True)
class Playtested:
    """How one kind of game takes part in playtests."""

    # What several such games are called.
    plural: str
    # The `kind` in the JSON of a saved game, and a function of its text and name that reads it.
    file_kind: str
    read: Callable[[str, str], tuple[Result, Rules]]
    # The part of the rules that such a game is played by, as `rules_from_data` reads it.
    rules_data: Callable[[Rules], dict[str, Any]]
    # A function of the rules and a parsed `line_up`. It returns None if bots cannot play that game.
    bots: Callable[[Rules, Any], Bots | None]
    # How many games the bots may play for one summary, shared among the line-ups.
    bot_games: int


def kind_names() -> Iterator[str]:
    return (name for game in installed_games().values() for name in game.playtests)


def kind_of(name: str) -> Playtested:
    """Import the description of one kind of game. An unknown kind raises `KeyError`."""
    known = {kind: each for game in installed_games().values() for kind, each in game.playtests.items()}
    kind: Playtested = load(known[name])
    return kind


def short_hash(data: object) -> str:
    """Hash JSON data, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def house_rules_of(played: Mapping[str, Any], book: Mapping[str, Any]) -> str:
    """Write, as TOML, how the rules data that a game was `played` by differs from the book's."""
    return "".join(
        f"{'.'.join(map(toml_key, change.key.split('.')[1:]))} = "
        f"{toml_value('none' if change.after is None else change.after)}\n"
        for change in changes_between(book, played, "")
    )


def game_entry(result: Result, rules: Rules, book: Rules) -> dict[str, Any]:
    """Return what a page needs, in order to add a finished game to the reader's playtest."""
    kind = kind_of(result.kind)
    played = kind.rules_data(rules)
    about = {"rules": short_hash(played), "house_rules": house_rules_of(played, kind.rules_data(book))}
    return {"game": asdict(result) | about, "rules": played}
