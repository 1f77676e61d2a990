"""A whole ruleset, checked and ready to be asked."""
