"""The attacks of a stat block, turned into weapons and natural attacks."""
