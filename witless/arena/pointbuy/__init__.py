"""Fighters built from points, and the prices that make them fair."""

from witless.arena.pointbuy.builds import STATS, Build, cost, random_build, spend_on_wounds, with_build

__all__ = ["STATS", "Build", "cost", "random_build", "spend_on_wounds", "with_build"]
