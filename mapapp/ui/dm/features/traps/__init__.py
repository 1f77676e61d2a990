"""Traps: their menus, and what the DM is told when one springs."""
