"""Lines of sight, cover and light."""
