"""Several scenes, and the stairs between them."""
