"""Maps drawn from their walls, in each of three looks."""
