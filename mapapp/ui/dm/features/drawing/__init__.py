"""Drawing and editing the map."""
