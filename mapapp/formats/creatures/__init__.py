"""A creature or a spell as a DM types it, and fitting it to a ruleset."""
