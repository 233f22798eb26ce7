"""The balance lab and the fighter builder, and the tables in their chapters."""

from witless.lazy import lazy_exports

_EXPORTS = {
    "balance_lab": "BalanceLab",
    "builder": "FighterBuilder",
    "prices": "ability_prices armor_prices stat_prices wound_prices",
    "questions": "QuestionLab answer_table effect_text shifts_text",
    "sweeper": "NumberSweep",
}
__all__, __getattr__ = lazy_exports(__name__, _EXPORTS)
