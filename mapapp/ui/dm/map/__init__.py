"""The DM's map, what is drawn over it, and its basic tools."""
