"""Rollers, odds and the dice lab, for any game. docs/reference/dice.md is the manual."""

from witless.dice import PLAYING_CARDS, Cards, Dice
from witless_widgets.dice.lab import DiceLab
from witless_widgets.dice.mechanics import Mechanic, mechanic

__all__ = ["PLAYING_CARDS", "Cards", "Dice", "DiceLab", "Mechanic", "mechanic"]
