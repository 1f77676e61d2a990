"""Turning pasted stat blocks and rosters into groups of creatures."""
