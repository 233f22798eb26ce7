"""The dungeon: adventurers fight one another for treasure, on the duel's engine and with no referee."""

from witless.arena.dungeon.bots import BOTS, DEFAULT_BOT, make_bot, play_delve
from witless.arena.dungeon.choices import legal_moves, next_step, refusal
from witless.arena.dungeon.commentary import outcome, secret, tell
from witless.arena.dungeon.delve import Delve
from witless.arena.dungeon.describe import monster_text, trap_text, treasure_text
from witless.arena.dungeon.events import DelveEvent
from witless.arena.dungeon.generator import generate
from witless.arena.dungeon.intents import event_intents, intent, intents, monster_cases
from witless.arena.dungeon.maps import Finding, dungeon_faults, dungeon_toml, read_dungeon
from witless.arena.dungeon.match import DungeonMatch
from witless.arena.dungeon.monsters import OMENS, Plan
from witless.arena.dungeon.moves import KINDS_BY_PHASE, LEAVE, SHOVE, USE
from witless.arena.dungeon.replay import DelveReplay, match_data, match_from_data
from witless.arena.dungeon.tally import Tally, delve_games
from witless.arena.dungeon.view import DelveView, Purse
from witless.arena.schema.dungeon import LEGEND, Dungeon

__all__ = [
    "BOTS",
    "DEFAULT_BOT",
    "KINDS_BY_PHASE",
    "LEAVE",
    "LEGEND",
    "OMENS",
    "SHOVE",
    "USE",
    "Delve",
    "DelveEvent",
    "DelveReplay",
    "DelveView",
    "Dungeon",
    "DungeonMatch",
    "Finding",
    "Plan",
    "Purse",
    "Tally",
    "delve_games",
    "dungeon_faults",
    "dungeon_toml",
    "event_intents",
    "generate",
    "intent",
    "intents",
    "legal_moves",
    "make_bot",
    "match_data",
    "match_from_data",
    "monster_cases",
    "monster_text",
    "next_step",
    "outcome",
    "play_delve",
    "read_dungeon",
    "refusal",
    "secret",
    "tell",
    "trap_text",
    "treasure_text",
]
