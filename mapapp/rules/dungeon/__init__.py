"""The chances and numbers of exploring: doors, traps, wandering monsters and experience."""
