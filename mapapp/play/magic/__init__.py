"""Casting spells, keeping them up, and turning undead."""
