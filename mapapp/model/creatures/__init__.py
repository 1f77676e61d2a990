"""A creature: its sheet, and the parts of its state."""
