"""The roll box."""
