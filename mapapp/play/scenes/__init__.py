"""Commands that change the map, the options and the open scene."""
