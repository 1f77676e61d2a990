"""Reads the grid, floor, walls and doors from a picture of a drawn map."""
