"""The balance lab and the fighter builder, and the tables in their chapters."""

from witless_widgets.lab.balance_lab import BalanceLab
from witless_widgets.lab.builder import FighterBuilder
from witless_widgets.lab.prices import ability_prices, armor_prices, stat_prices, wound_prices
from witless_widgets.lab.questions import QuestionLab, answer_table, effect_text, shifts_text
from witless_widgets.lab.sweeper import NumberSweep

__all__ = [
    "BalanceLab",
    "FighterBuilder",
    "NumberSweep",
    "QuestionLab",
    "ability_prices",
    "answer_table",
    "armor_prices",
    "effect_text",
    "shifts_text",
    "stat_prices",
    "wound_prices",
]
