"""Dice and cards for any game: expressions, rolls, and their odds. docs/reference/dice.md is the manual."""

from witless.dice.calculation import odds
from witless.dice.distribution import Odds
from witless.dice.notation import NotationError, parse
from witless.dice.rolling import roll
from witless.dice.sources import PLAYING_CARDS, Cards, Dice, PlayingCard

__all__ = ["PLAYING_CARDS", "Cards", "Dice", "NotationError", "Odds", "PlayingCard", "odds", "parse", "roll"]
