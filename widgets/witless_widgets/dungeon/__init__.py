"""The dungeon's widgets, and the tables and pictures in its chapters."""

from witless_widgets.dungeon.cards import monster_cards, omen_table, trap_table, treasure_table
from witless_widgets.dungeon.editor import DungeonEditor
from witless_widgets.dungeon.monster_moves import MonsterMove, worked_cases
from witless_widgets.dungeon.paper import DungeonPieces, dungeon_gallery, dungeon_picture
from witless_widgets.dungeon.play import PlayDungeon
from witless_widgets.dungeon.sheet import DungeonSheet
from witless_widgets.dungeon.theatre import DungeonTheatre

__all__ = [
    "DungeonEditor",
    "DungeonPieces",
    "DungeonSheet",
    "DungeonTheatre",
    "MonsterMove",
    "PlayDungeon",
    "dungeon_gallery",
    "dungeon_picture",
    "monster_cards",
    "omen_table",
    "trap_table",
    "treasure_table",
    "worked_cases",
]
