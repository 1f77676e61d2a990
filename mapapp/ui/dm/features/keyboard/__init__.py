"""Working the window without a mouse, and the sheet of keys."""
