"""Sorts cards for display. The kit draws them."""

from collections.abc import Iterable

from witless.arena.cards import NAME


def in_order(names: Iterable[str]) -> list[str]:
    """Sort cards as a player would."""
    return sorted(names, key=NAME.index)
