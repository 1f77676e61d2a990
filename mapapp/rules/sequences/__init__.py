"""The strategies that put a round in order."""
