"""The special abilities of a stat block, turned into rules that the app plays."""
