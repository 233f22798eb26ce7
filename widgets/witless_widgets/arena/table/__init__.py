"""The table that a duel and a dungeon are both played at: its drawings, its controls and its panels."""
