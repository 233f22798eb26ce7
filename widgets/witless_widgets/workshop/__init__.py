"""Widgets for changing the rules, for inventing new ones, and for seeing what a change does."""

from witless.lazy import lazy_exports

_EXPORTS = {"comparison": "RulesComparison", "house_rules": "HouseRules", "invent": "InventRule"}
__all__, __getattr__ = lazy_exports(__name__, _EXPORTS)
