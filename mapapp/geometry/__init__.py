"""Geometry measures the map. It knows coordinates, and knows nothing of a ruleset's bonuses."""
