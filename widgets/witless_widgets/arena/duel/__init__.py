"""A duel to play or to watch, and the parts of its screen."""
