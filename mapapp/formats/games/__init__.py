"""Whole games: encounter text, saves and autosaves."""
