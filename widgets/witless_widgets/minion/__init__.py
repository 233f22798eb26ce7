"""Widgets and tables for Witless Minion's dice, attacks, wounds and ranks."""

from witless_widgets.minion import wording
from witless_widgets.minion.abilities import ability_table, condition_table
from witless_widgets.minion.armor import ArmorComparison
from witless_widgets.minion.gm_sheet import GMSheet
from witless_widgets.minion.initiative import InitiativeRoller
from witless_widgets.minion.penalties import PenaltyPicker
from witless_widgets.minion.pool import PoolRoller
from witless_widgets.minion.ranks import RankLadder
from witless_widgets.minion.roller import AttackRoller, steps_html
from witless_widgets.minion.tables import armor_table, hit_table, pool_table, rank_table, weapon_table
from witless_widgets.minion.wounds import WoundTrack

__all__ = [
    "ArmorComparison",
    "AttackRoller",
    "GMSheet",
    "InitiativeRoller",
    "PenaltyPicker",
    "PoolRoller",
    "RankLadder",
    "WoundTrack",
    "ability_table",
    "armor_table",
    "condition_table",
    "hit_table",
    "pool_table",
    "rank_table",
    "steps_html",
    "weapon_table",
    "wording",
]
