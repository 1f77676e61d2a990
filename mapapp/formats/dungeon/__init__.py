"""The text of traps, room keys and tables of wandering monsters."""
