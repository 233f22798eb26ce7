"""Odds of a fight, estimated by playing it many times."""
