"""What the players' screen is told."""
