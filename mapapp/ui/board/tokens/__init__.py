"""Tokens: their sizes, figures, pictures and badges."""
