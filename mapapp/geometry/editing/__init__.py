"""Drawing and reshaping a map: its rooms, walls and doors."""
