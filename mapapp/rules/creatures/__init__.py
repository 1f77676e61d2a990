"""What one creature can do and suffer: its move, its attacks and its wounds."""
