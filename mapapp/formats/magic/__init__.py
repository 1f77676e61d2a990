"""The spells, powers, conditions and items that a DM writes."""
