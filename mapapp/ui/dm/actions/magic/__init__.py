"""The choosing, declaring and using of spells, items and powers."""
