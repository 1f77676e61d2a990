"""Turns the floor's pixels into walls, doors and areas."""
