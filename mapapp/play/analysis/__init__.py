"""Odds, plain tactics and rehearsals, all worked out by the rules of real play."""
