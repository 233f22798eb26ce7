"""Widgets and tables for Witless Minion's dice, attacks, wounds and ranks."""

from witless.lazy import lazy_exports

_EXPORTS = {
    "armor": "ArmorComparison",
    "gm_sheet": "GMSheet",
    "initiative": "InitiativeRoller",
    "penalties": "PenaltyPicker",
    "pool": "PoolRoller",
    "ranks": "RankLadder",
    "roller": "AttackRoller steps_html",
    "tables": "ability_table armor_table condition_table hit_table pool_table rank_table weapon_table",
    "wording": "wording",
    "wounds": "WoundTrack",
}
__all__, __getattr__ = lazy_exports(__name__, _EXPORTS)
