"""Plots of odds and rehearsals, for the panels and the table."""
