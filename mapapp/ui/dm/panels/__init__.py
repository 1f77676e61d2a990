"""The panels and bars round the map."""
