"""How traps are drawn."""
