"""Tug of war: a whole game in one folder."""
