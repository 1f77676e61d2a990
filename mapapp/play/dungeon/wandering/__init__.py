"""Wandering monsters: the check, the way they come by, and the meeting."""
