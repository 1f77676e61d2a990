"""Surprise, morale and initiative."""
