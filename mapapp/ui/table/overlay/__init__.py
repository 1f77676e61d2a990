"""What lies over the map for the players to read: their strip, and a picture or a text."""
