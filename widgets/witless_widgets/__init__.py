"""Widgets for the Witless rulebook."""
