"""Exact odds of a fight between two sides that use the standard tactics."""
