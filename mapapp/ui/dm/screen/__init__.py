"""The DM's end of the table screen."""
