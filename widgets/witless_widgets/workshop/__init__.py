"""Widgets for changing the rules, for inventing new ones, and for seeing what a change does."""

from witless.lazy import lazy_exports

__all__, __getattr__ = lazy_exports(
    __name__, {"HouseRules": "house_rules", "InventRule": "invent", "RulesComparison": "comparison"}
)
