"""Showing the players a picture or a text, and taking it back."""
