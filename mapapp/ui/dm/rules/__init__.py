"""The rules dialog."""
