"""Sizes past which input is refused, with the limit named. Nothing is capped in silence."""

MAX_DICE = 200
MAX_FIGHTERS = 200
MAX_BYTES = 1_000_000
MAX_BOARD = 50
