"""Dungeon games, as playtests record them."""

import re
from functools import partial
from typing import Any

from witless.arena.dungeon import replay as files
from witless.arena.dungeon.bots import play_delve
from witless.arena.dungeon.generator import RANDOM
from witless.arena.dungeon.match import OWN_DUNGEON
from witless.arena.dungeon.replay import DelveReplay
from witless.arena.playtests import bot_games, result_of
from witless.playtests.results import Bots, Playtested, Result, short_hash
from witless.rules import Rules


def dungeon_result(replay: DelveReplay) -> Result:
    match, line_up = replay.match, files.match_data(replay.match)
    if re.fullmatch(rf"{OWN_DUNGEON}|{RANDOM}-[0-9]+", match.dungeon_id):
        return result_of(replay, "dungeon", line_up, place="generated and home-made dungeons")
    return result_of(
        replay, "dungeon", line_up, place=match.dungeon.name, place_id=short_hash(line_up["map"])
    )


def _read(text: str, name: str) -> tuple[Result, Rules]:
    replay = DelveReplay.from_text(text, name)
    return dungeon_result(replay), replay.match.rules


def _bots(rules: Rules, line_up: Any) -> Bots:
    match = files.match_under(rules, line_up)
    return partial(bot_games, match, partial(play_delve, match, events=False))


DUNGEON = Playtested(
    plural="games",
    file_kind=files.KIND,
    read=_read,
    rules_data=lambda rules: {"arena": files.delve_rules(rules)},
    bots=_bots,
    bot_games=200,
)
