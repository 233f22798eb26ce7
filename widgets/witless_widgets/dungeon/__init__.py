"""The dungeon's widgets, and the tables and pictures in its chapters."""

from witless.lazy import lazy_exports

_EXPORTS = {
    "cards": "monster_cards omen_table trap_table treasure_table",
    "editor": "DungeonEditor",
    "game": "DungeonTheatre",
    "monster_moves": "MonsterMove worked_cases",
    "paper": "DungeonPieces dungeon_gallery dungeon_picture",
    "play": "PlayDungeon",
    "sheet": "DungeonSheet",
}
__all__, __getattr__ = lazy_exports(__name__, _EXPORTS)
