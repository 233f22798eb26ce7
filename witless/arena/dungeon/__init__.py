"""The dungeon: adventurers fight one another for treasure, on the duel's engine and with no referee."""

from witless.arena.dungeon.bots import make_bot, play_delve
from witless.arena.dungeon.choices import legal_moves, next_step, refusal
from witless.arena.dungeon.commentary import secret, tell
from witless.arena.dungeon.delve import Delve
from witless.arena.dungeon.events import DelveEvent
from witless.arena.dungeon.generator import generate
from witless.arena.dungeon.intents import event_intents, intents, monster_cases
from witless.arena.dungeon.maps import dungeon_faults, dungeon_toml, read_dungeon
from witless.arena.dungeon.match import DungeonMatch
from witless.arena.dungeon.monsters import Plan
from witless.arena.dungeon.moves import LEAVE, SHOVE, USE
from witless.arena.dungeon.replay import DelveReplay
from witless.arena.dungeon.tally import Tally, delve_games
from witless.arena.dungeon.view import DelveView, Purse
from witless.arena.schema.dungeon import Dungeon

__all__ = [
    "LEAVE",
    "SHOVE",
    "USE",
    "Delve",
    "DelveEvent",
    "DelveReplay",
    "DelveView",
    "Dungeon",
    "DungeonMatch",
    "Plan",
    "Purse",
    "Tally",
    "delve_games",
    "dungeon_faults",
    "dungeon_toml",
    "event_intents",
    "generate",
    "intents",
    "legal_moves",
    "make_bot",
    "monster_cases",
    "next_step",
    "play_delve",
    "read_dungeon",
    "refusal",
    "secret",
    "tell",
]
