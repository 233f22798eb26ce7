"""Sizes past which input is refused, with the limit named. Nothing is capped in silence."""

MAX_DICE = 200
MAX_FIGHTERS = 200
MAX_COLUMNS = 200
MAX_BYTES = 1_000_000
MAX_REPLAY_BYTES = 10_000_000
MAX_SAVE_BYTES = 10_000_000
MAX_BOARD = 50
MAX_MONSTERS = 60
# A workbook is a zip file, and this is its size unpacked.
MAX_WORKBOOK_BYTES = 10_000_000
MAX_MERGED_CELLS = 100_000
# Counting the empty cells to the left of each one that is filled or formatted.
MAX_SHEET_CELLS = 10_000_000
MAX_KEY_PARTS = 20
MAX_DIGITS = 100
MAX_RENAMES = 500
MAX_EDITIONS = 200
# For one reader's playtest. js/editions/playtest.js keeps to the same.
MAX_PLAYTEST_BYTES = 4_000_000
MAX_PLAYTEST_NOTE = 2_000
