"""Where a body fits between the walls, whoever else is on the map."""
