"""One creature in play: its wounds, its facing, its place and what it may still do."""
