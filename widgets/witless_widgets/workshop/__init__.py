"""Widgets for changing the rules, and for seeing what a change does."""

from witless_widgets.workshop.comparison import RulesComparison
from witless_widgets.workshop.house_rules import HouseRules

__all__ = ["HouseRules", "RulesComparison"]
