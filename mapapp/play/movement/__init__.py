"""Moves, and the free attacks and pursuit that they provoke."""
