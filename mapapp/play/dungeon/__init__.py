"""The dungeon between the fights."""
