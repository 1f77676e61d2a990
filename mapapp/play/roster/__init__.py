"""Who is on the map: adding, changing and removing creatures."""
