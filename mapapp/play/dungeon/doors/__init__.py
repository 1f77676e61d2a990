"""Forcing, picking, spiking, listening and searching."""
