"""What a dungeon holds besides its map: traps, the room key and wandering monsters."""
