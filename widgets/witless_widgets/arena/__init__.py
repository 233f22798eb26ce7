"""The arena's widgets, and the tables and pictures in its chapters."""

from witless.lazy import lazy_exports

_EXPORTS = {
    "board_explorer": "BoardExplorer",
    "card_clash": "CardClash",
    "clash_solver": "ClashSolver",
    "combo_explorer": "ComboExplorer",
    "duel.game": "DuelTheatre",
    "duel.play": "PlayDuel",
    "exhibits": "armor_table bot_table card_values check_table escape_table map_gallery "
    "map_picture push_picture status_table weapon_table",
    "findings": "exploit_table good_play_table habit_cost measured_exploits style_table",
    "glimpse": "duel_glimpse",
    "sheet": "DuelSheet",
    "table.fighter_cards": "FighterCards",
}
__all__, __getattr__ = lazy_exports(__name__, _EXPORTS)
