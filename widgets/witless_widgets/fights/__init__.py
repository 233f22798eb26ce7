"""Widgets and tables for whole fights of Witless Minion."""

from witless_widgets.fights.builder import EncounterBuilder
from witless_widgets.fights.cards import cast_cards, roster_table, scene_card
from witless_widgets.fights.chain_views import chain_table
from witless_widgets.fights.library import CharacterLibrary
from witless_widgets.fights.numbers import WeightOfNumbers, even_fight_table
from witless_widgets.fights.planner import EveningPlanner
from witless_widgets.fights.sheets import CharacterSheets, character_sheet
from witless_widgets.fights.story import FightStory, scene_story, story_table
from witless_widgets.fights.tracker.panel import FightTracker
from witless_widgets.fights.tracker.players import PlayersScreen

__all__ = [
    "CharacterLibrary",
    "CharacterSheets",
    "EncounterBuilder",
    "EveningPlanner",
    "FightStory",
    "FightTracker",
    "PlayersScreen",
    "WeightOfNumbers",
    "cast_cards",
    "chain_table",
    "character_sheet",
    "even_fight_table",
    "roster_table",
    "scene_card",
    "scene_story",
    "story_table",
]
