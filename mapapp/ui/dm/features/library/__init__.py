"""The creatures that can be placed, and their sheets."""
