"""The room key as text: pasted whole, in encounter text, and its lines of monsters and treasure."""
