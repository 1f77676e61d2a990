"""Spells, poisons and other effects as they strike, and the time in which they wear off."""
