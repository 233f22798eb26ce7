"""The balance lab and the fighter builder, and the tables in their chapters."""

from witless.lazy import lazy_exports

_MODULES = {
    "balance_lab": "BalanceLab",
    "builder": "FighterBuilder",
    "prices": "ability_prices armor_prices stat_prices wound_prices",
    "questions": "QuestionLab answer_table effect_text shifts_text",
    "sweeper": "NumberSweep",
}
__all__, __getattr__ = lazy_exports(
    __name__, {name: module for module, names in _MODULES.items() for name in names.split()}
)
