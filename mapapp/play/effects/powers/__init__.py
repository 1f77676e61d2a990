"""Monsters' powers that work unasked: auras, holds, special attacks and recharging."""
