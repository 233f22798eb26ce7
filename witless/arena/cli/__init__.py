"""The commands of the arena and its dungeon."""
