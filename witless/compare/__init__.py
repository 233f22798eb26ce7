"""Measure two sets of rules side by side. Each game says what to measure, through its `Game` record."""

from witless.compare.report import compare, comparing

__all__ = ["compare", "comparing"]
