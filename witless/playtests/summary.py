"""Sums up an inbox: win rates beside the bots', games' lengths, unused abilities, exercises and notes."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from math import sqrt
from statistics import fmean
from typing import Any

from witless.compare.changes import estimate_rate
from witless.files import FORMAT
from witless.jobs import Job, part
from witless.playtests.inbox import Game, Inbox
from witless.playtests.results import PERSON, BotGames, Result, Side, kind_of
from witless.stats import Z_95, wilson
from witless.words import listed

# With fewer games than this, an interval is some forty points wide.
ENOUGH_GAMES = 20
# The fewest and the most games that bots play of one line-up.
_BOT_GAMES = 4, 400

# A kind of game, the hash of its rules, and its line-up.
LineUp = tuple[str, str, str]
# What came of the bots' games of each line-up, and how many they played.
BotFigures = Mapping[LineUp, tuple[BotGames, int]]


@dataclass(frozen=True)
class WinRate:
    """How one side did, with its 95% interval. `bots` is its rate when bots play the same line-ups."""

    name: str
    games: int
    wins: int
    low: float
    high: float
    bots: float | None
    bots_margin: float | None


@dataclass(frozen=True, kw_only=True)
class Group:
    """Games of one kind, with the same sort of opponents, under the same rules.

    `unused` gives, for each ability that nobody used, the number of games in which somebody had it.
    """

    kind: str
    place: str
    opponents: str
    editions: list[str]
    house_rules: list[str]
    games: int
    readers: int
    without_winner: int
    enough: bool
    win_rates: list[WinRate]
    rounds: dict[str, float | None]
    unused: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class Summary:
    """All that `witless playtests --json` prints. `games` counts the distinct games."""

    files: int
    readers: int
    games: int
    skipped: list[str]
    groups: list[Group]
    exercises: list[dict[str, Any]]
    house_rules: list[dict[str, Any]]
    notes: list[dict[str, Any]]

    def to_data(self) -> dict[str, Any]:
        return {"format": FORMAT} | asdict(self)


def _opponents(result: Result) -> str:
    bots = sorted({side.player for side in result.sides} - {PERSON})
    if not any(side.player == PERSON for side in result.sides):
        return f"between bots ({listed(bots)})"
    people = sum(side.player == PERSON for side in result.sides)
    if bots:
        return f"{'between people and' if people > 1 else 'against'} bots ({listed(bots)})"
    return "between people" if people > 1 else "played alone"


def _sides_to_count(result: Result) -> list[tuple[int, Side]]:
    """Return the sides that a summary is about, by number: the people's, if any people played."""
    sides = list(enumerate(result.sides))
    return [each for each in sides if each[1].player == PERSON] or sides


def _line_up(game: Game) -> LineUp:
    return game.result.kind, game.rules, game.result.line_up


def _play_bots(inbox: Inbox) -> Job[BotFigures]:
    line_ups = sorted({_line_up(game) for game in inbox.games.values()})
    of_kind, figures = Counter(kind for kind, *_ in line_ups), {}
    for number, (name, rules, line_up) in enumerate(line_ups):
        kind = kind_of(name)
        games = min(max(kind.bot_games // of_kind[name], _BOT_GAMES[0]), _BOT_GAMES[1])
        if play := kind.bots(inbox.rules[rules], json.loads(line_up)):
            played = yield from part(play(games), number / len(line_ups), (number + 1) / len(line_ups))
            figures[name, rules, line_up] = played, games
    return figures


def _win_rate(name: str, seats: Sequence[tuple[Game, int]], bots: BotFigures) -> WinRate:
    """Sum up the given side of each game. The bots' line-ups are weighted as often as people played them."""
    wins = sum(game.result.sides[side].won for game, side in seats)
    weights = Counter((_line_up(game), side) for game, side in seats)
    if any(key not in bots or side >= len(bots[key][0].wins) for key, side in weights):
        return WinRate(name, len(seats), wins, *wilson(wins, len(seats)), None, None)
    rate = variance = 0.0
    for (key, side), times in weights.items():
        played, games = bots[key]
        estimate = estimate_rate(played.wins[side] / games, games)
        rate += estimate.value * times / len(seats)
        variance += estimate.variance * (times / len(seats)) ** 2
    return WinRate(name, len(seats), wins, *wilson(wins, len(seats)), rate, Z_95 * sqrt(variance))


def _group(games: Sequence[Game], bots: BotFigures) -> Group:
    seats: dict[str, list[tuple[Game, int]]] = defaultdict(list)
    had, used = Counter[str](), set[str]()
    for game in games:
        counted = _sides_to_count(game.result)
        names = Counter(side.name for _, side in counted)
        for number, side in counted:
            # A fighter who meets itself both wins and loses, which says nothing of its strength.
            if names[side.name] == 1:
                seats[side.name].append((game, number))
            used.update(side.used)
        had.update({ability for _, side in counted for ability in side.unused})
    rates = [_win_rate(name, seats[name], bots) for name in sorted(seats)]
    if len(rates) > 1 and all(len(_sides_to_count(game.result)) == 1 for game in games):
        rates.insert(0, _win_rate("All players", [seat for each in seats.values() for seat in each], bots))
    lengths = [game.result.rounds for game in games]
    by_bots = [bots[key][0].rounds for key in map(_line_up, games) if key in bots]
    # The same rules may be one edition's own, and house rules over another.
    sent = [game for game in games if game.reader] or games
    house_rules = min((game.house_rules for game in sent), key=lambda lines: (len(lines), lines))
    return Group(
        kind=games[0].result.kind,
        place=games[0].result.place,
        opponents=_opponents(games[0].result),
        editions=sorted({game.edition for game in sent if game.house_rules == house_rules} - {""}),
        house_rules=list(house_rules),
        games=len(games),
        readers=len({game.reader for game in games} - {""}),
        without_winner=sum(not any(side.won for side in game.result.sides) for game in games),
        enough=len(games) >= ENOUGH_GAMES,
        win_rates=rates,
        rounds={
            "mean": fmean(lengths),
            "fewest": min(lengths),
            "most": max(lengths),
            "bots": fmean(by_bots) if len(by_bots) == len(games) else None,
        },
        unused={ability: had[ability] for ability in sorted(had.keys() - used, key=lambda a: (-had[a], a))},
    )


def _exercises(inbox: Inbox) -> list[dict[str, Any]]:
    tried = Counter((each.name, each.chapter) for each in inbox.exercises.values())
    wrong = Counter((each.name, each.chapter) for each in inbox.exercises.values() if not each.right)
    return [
        {"name": key[0], "chapter": key[1], "tried": tried[key], "wrong": wrong[key]}
        for key in sorted(tried, key=lambda key: (-wrong[key], tried[key], key))
    ]


def _house_rules(inbox: Inbox) -> list[dict[str, Any]]:
    games = Counter(line for game in inbox.games.values() for line in game.house_rules)
    readers = Counter({line: len(each) for line, each in inbox.house_rules.items()})
    return [
        {"rule": line, "readers": readers[line], "games": games[line]}
        for line in sorted({*games, *readers}, key=lambda line: (-readers[line], -games[line], line))
    ]


def _notes(inbox: Inbox) -> list[dict[str, Any]]:
    """List the notes by chapter and paragraph, with those on games last. Readers are numbered from 1."""
    numbers = {reader: number for number, reader in enumerate(sorted(inbox.readers), 1)}
    positions = {(note.chapter, note.paragraph): note.position for note in inbox.notes.values()}
    notes = sorted(
        inbox.notes.items(),
        key=lambda item: (
            (note := item[1]).chapter,
            bool(note.game),
            positions[note.chapter, note.paragraph],
            note.paragraph,
            item[0],
        ),
    )
    return [
        {
            key: getattr(note, key)
            for key in ("chapter", "chapter_title", "paragraph", "game", "quote", "text", "edition")
        }
        | {"reader": numbers[reader], "house_rules": list(inbox.list_house_rules(note.house_rules))}
        for (reader, _, _), note in notes
    ]


def summarize(inbox: Inbox) -> Job[Summary]:
    """Sum up what `inbox` holds. The work is in the bots' games, whose seeds are fixed."""
    bots = yield from _play_bots(inbox)
    groups: dict[tuple[str, ...], list[Game]] = defaultdict(list)
    for _, game in sorted(inbox.games.items()):
        result = game.result
        groups[result.kind, result.place, result.place_id, _opponents(result), game.rules].append(game)
    return Summary(
        files=inbox.files,
        readers=len(inbox.readers),
        games=len(inbox.games),
        skipped=list(inbox.skipped),
        groups=[
            _group(groups[key], bots) for key in sorted(groups, key=lambda key: (-len(groups[key]), key))
        ],
        exercises=_exercises(inbox),
        house_rules=_house_rules(inbox),
        notes=_notes(inbox),
    )
