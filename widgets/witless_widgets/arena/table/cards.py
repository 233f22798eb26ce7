"""Sorts cards for display. The kit draws them."""

from collections.abc import Iterable

from witless.arena.cards import NAME
from witless_widgets.kit import card_back_html, card_html, hand_html

face, back, spread = card_html, card_back_html, hand_html


def in_order(names: Iterable[str]) -> list[str]:
    """Sort cards as a player would."""
    return sorted(names, key=NAME.index)
