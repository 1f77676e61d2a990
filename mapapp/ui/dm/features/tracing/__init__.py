"""Tracing the map of a PDF or a picture, correcting the draft, and stocking it from the key."""
