"""What follows from a creature's sheet."""
