"""The arena's widgets, and the tables and pictures in its chapters."""

from witless_widgets.arena.board_explorer import BoardExplorer
from witless_widgets.arena.card_clash import CardClash
from witless_widgets.arena.clash_solver import ClashSolver
from witless_widgets.arena.combo_explorer import ComboExplorer
from witless_widgets.arena.duel.play import PlayDuel
from witless_widgets.arena.duel.theatre import DuelTheatre
from witless_widgets.arena.exhibits import (
    armor_table,
    bot_table,
    card_values,
    check_table,
    escape_table,
    map_gallery,
    map_picture,
    push_picture,
    status_table,
    weapon_table,
)
from witless_widgets.arena.findings import (
    exploit_table,
    good_play_table,
    habit_cost,
    measured_exploits,
    style_table,
)
from witless_widgets.arena.glimpse import duel_glimpse
from witless_widgets.arena.table.fighter_cards import FighterCards

__all__ = [
    "BoardExplorer",
    "CardClash",
    "ClashSolver",
    "ComboExplorer",
    "DuelTheatre",
    "FighterCards",
    "PlayDuel",
    "armor_table",
    "bot_table",
    "card_values",
    "check_table",
    "duel_glimpse",
    "escape_table",
    "exploit_table",
    "good_play_table",
    "habit_cost",
    "map_gallery",
    "map_picture",
    "measured_exploits",
    "push_picture",
    "status_table",
    "style_table",
    "weapon_table",
]
