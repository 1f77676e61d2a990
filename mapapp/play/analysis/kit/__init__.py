"""How a simulated creature chooses among its spells, items and powers."""
