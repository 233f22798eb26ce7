"""Widgets and tables for whole fights of Witless Minion."""

from witless.lazy import lazy_exports

_EXPORTS = {
    "answers": "chain_table",
    "builder": "EncounterBuilder",
    "cards": "cast_cards roster_table scene_card",
    "library": "CharacterLibrary",
    "numbers": "WeightOfNumbers even_fight_table",
    "planner": "EveningPlanner",
    "sheets": "CharacterSheets character_sheet",
    "story": "FightStory scene_story story_table",
    "tracker.panel": "FightTracker",
    "tracker.players": "PlayersScreen",
}
__all__, __getattr__ = lazy_exports(__name__, _EXPORTS)
