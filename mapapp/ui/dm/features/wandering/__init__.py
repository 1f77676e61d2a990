"""Wandering monsters: their table, and the banner of what a check has found."""
