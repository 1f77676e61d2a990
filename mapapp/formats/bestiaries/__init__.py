"""Whole bestiaries from other programs: reading them, and keeping them beside the library."""
