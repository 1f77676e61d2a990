"""Finds the symbols that stand for doors."""
