"""Attack rolls, saving throws and turning undead."""
