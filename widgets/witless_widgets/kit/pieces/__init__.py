"""Drawn game pieces that any game can use: dice, cards, tracks and clocks."""
