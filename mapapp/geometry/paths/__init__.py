"""Finding a way from place to place, alone or in a group."""
