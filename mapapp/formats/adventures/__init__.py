"""A printed adventure made playable: its map as a scene, its key as rooms, and its monsters."""
