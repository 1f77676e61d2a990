"""Pasted stat blocks, and rosters."""
