"""The bestiary, and the creatures and parties that the DM keeps between games."""
