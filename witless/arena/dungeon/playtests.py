"""Dungeon games, as playtests record them."""

import re

from witless.arena.dungeon.bots import play_delve
from witless.arena.dungeon.generator import RANDOM
from witless.arena.dungeon.match import OWN_DUNGEON
from witless.arena.dungeon.replay import DelveReplay
from witless.arena.playtests import playtested, result_of
from witless.playtests.results import Result, short_hash


def dungeon_result(replay: DelveReplay) -> Result:
    """Sum up a game. Those in generated and home-made dungeons count as played in one place."""
    match = replay.match
    if re.fullmatch(rf"{OWN_DUNGEON}|{RANDOM}-[0-9]+", match.dungeon_id):
        return result_of(replay, "dungeon", place="generated and home-made dungeons")
    return result_of(
        replay, "dungeon", place=match.dungeon.name, place_id=short_hash(replay.line_up()["map"])
    )


DUNGEON = playtested(DelveReplay, dungeon_result, play_delve, bot_games=200)
