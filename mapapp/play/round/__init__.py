"""The course of a fight: surprise, initiative, each turn and the end."""
