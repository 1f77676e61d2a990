"""Printed stat blocks and CSV rosters. Both are read into drafts, which the DM checks before placing."""
