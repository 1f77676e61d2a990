"""Finds the size, place and angle of a picture's squares."""
