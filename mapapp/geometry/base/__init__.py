"""Grids, ground, obstacles and bodies, which the rest of geometry is built on."""
