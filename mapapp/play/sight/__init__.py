"""What the party sees, and what it remembers."""
