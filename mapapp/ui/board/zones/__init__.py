"""Webs, clouds and walls, drawn from plain outlines."""
