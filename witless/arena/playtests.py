"""Duels, as playtests record them."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from witless.arena.bots import play_duel
from witless.arena.engine.duel import Duel
from witless.arena.engine.match import Match
from witless.arena.replay import Replay
from witless.jobs import Job
from witless.playtests.results import PERSON, BotGames, Bots, Playtested, Result, Side, short_hash
from witless.rules import Rules
from witless.words import listed

AnyReplay = TypeVar("AnyReplay", bound=Replay)


def _teams(match: Match) -> list[list[int]]:
    """List the seats of each side. Monsters are no side."""
    seats = range(len(match.fighters))
    return [
        [seat for seat in seats if match.teams[seat] == team]
        for team in dict.fromkeys(match.teams[: len(seats)])
    ]


def _side(replay: Replay, seats: Sequence[int]) -> Side:
    match = replay.match
    people = [seat for seat in seats if replay.players[seat] == PERSON]
    held = {key for seat in people or seats for key in match.kits[seat].fighter.abilities.values()}
    used = {
        each.ability for each in replay.events if each.kind == "ability" and each.seat in (people or seats)
    }
    return Side(
        " + ".join(sorted(match.kits[seat].name for seat in seats)),
        PERSON if people else replay.players[seats[0]],
        any(seat in replay.events[-1].winners for seat in seats),
        *(
            tuple(sorted(match.arena.abilities[key].name for key in keys))
            for keys in (held & used, held - used)
        ),
    )


def result_of(replay: Replay, kind: str, **place: str) -> Result:
    """Sum up a replay of one `kind` of game."""
    sides, line_up = tuple(_side(replay, seats) for seats in _teams(replay.match)), replay.line_up()
    story = [(each.kind, each.seat, each.target, each.cards, each.path) for each in replay.events]
    names = [
        f"{side.name} ({'a person' if side.player == PERSON else f'{side.player} bot'})" for side in sides
    ]
    return Result(
        id=short_hash([line_up, replay.seed, replay.players, story]),
        kind=kind,
        title=f"{place['place']}: {listed(names)}" if place else " against ".join(names),
        sides=sides,
        rounds=replay.events[-1].round,
        line_up=json.dumps(line_up, sort_keys=True),
        **place,
    )


def _bot_games(match: Match, play: Callable[[int], Duel], games: int) -> Job[BotGames]:
    """Count what comes of `play(seed)` for so many seeds."""
    teams, rounds = _teams(match), 0
    wins = [0] * len(teams)
    for seed in range(games):
        game = play(seed)
        rounds += game.round
        for side, seats in enumerate(teams):
            wins[side] += any(seat in game.winners for seat in seats)
        yield (seed + 1) / games
    return BotGames(tuple(wins), rounds / games)


def playtested(
    kind: type[AnyReplay], result: Callable[[AnyReplay], Result], play: Callable[..., Duel], *, bot_games: int
) -> Playtested:
    """Describe the duel or the dungeon for playtests. `play` has bots play a match from a seed."""

    def read(text: str, name: str) -> tuple[Result, Rules]:
        replay = kind.from_text(text, name)
        return result(replay), replay.match.rules

    def bots(rules: Rules, line_up: Any) -> Bots:
        match = kind.match_under(rules, line_up)
        return partial(_bot_games, match, partial(play, match, events=False))

    return Playtested(
        plural=f"{kind.NOUN}s",
        file_kind=kind.KIND,
        read=read,
        rules_data=kind.rules_data,
        bots=bots,
        bot_games=bot_games,
    )


duel_result = partial(result_of, kind="duel")
DUEL = playtested(Replay, duel_result, play_duel, bot_games=4_000)
