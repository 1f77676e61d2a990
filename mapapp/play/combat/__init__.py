"""Attacks, from the roll to hit to the damage, and morale."""
