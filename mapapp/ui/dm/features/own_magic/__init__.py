"""Writing spells, powers, items and conditions of the DM's own."""
