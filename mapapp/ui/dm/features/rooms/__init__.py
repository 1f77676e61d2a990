"""The room key beside the map, with treasure, experience and the evening's summary."""
