"""Playtests: the files in which readers send their games and notes, and what many of them add up to."""
