"""Tracked fights, as playtests record them. Each scene is one game."""

import json
from dataclasses import replace
from functools import partial
from typing import Any

from witless.errors import WitlessError
from witless.jobs import Job
from witless.minion.fights.engine import Fight, as_fight
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.roster.model import Fighter, Roster
from witless.minion.fights.tracker import saves
from witless.minion.fights.tracker.tracker import Tracker
from witless.playtests.results import PERSON, BotGames, Bots, Playtested, Result, Side, short_hash
from witless.rules import Rules


def fight_result(tracker: Tracker) -> Result:
    """Sum up a scene that has ended. It keeps its id if the last steps are undone and played again."""
    fight = tracker.fight
    rows = (
        replace(each.stats, side=each.side, name=each.name, count=1, notes="", own_columns=())
        for each in fight.fighters
    )
    # Fighters begin a later scene hurt, so the odds of a fresh fight would not be comparable.
    line_up = [row.to_data() for row in rows] if tracker.scene == 1 else None
    others = {side: " and ".join(each for each in fight.sides if each != side) for side in fight.sides}
    return Result(
        id=short_hash([tracker.seed, tracker.scene, tracker.log[0].text]),
        kind="fight",
        title=" against ".join(fight.sides),
        sides=tuple(
            Side(f"{side}, against {others[side]}", PERSON, side == tracker.winner) for side in fight.sides
        ),
        rounds=fight.round,
        line_up=json.dumps(line_up, sort_keys=True),
    )


def _read(text: str, name: str) -> tuple[Result, Rules]:
    tracker = Tracker.load(text, name)
    if not tracker.fight.ending:
        raise WitlessError(f"{name} holds a fight that has not ended.")
    return fight_result(tracker), tracker.rules


def _simulate(fight: Fight, games: int) -> Job[BotGames]:
    odds = yield from Method(trials=games, simulate=True).odds(fight, fight.rules)
    rounds = sum(number * share for number, share in odds.rounds.items()) / (sum(odds.rounds.values()) or 1)
    return BotGames(tuple(odds.wins[side] * games for side in fight.sides), rounds)


def _bots(rules: Rules, line_up: Any) -> Bots | None:
    if line_up is None:
        return None
    return partial(_simulate, as_fight(Roster(Fighter(**row) for row in line_up), rules))


FIGHT = Playtested(
    plural="fights",
    file_kind=saves.KIND,
    read=_read,
    rules_data=lambda rules: {"minion": rules.game_data("minion")},
    bots=_bots,
    bot_games=4_000,
)
