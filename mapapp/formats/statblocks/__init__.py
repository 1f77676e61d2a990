"""The parts of a printed stat block, read into a draft that the DM checks before placing."""
