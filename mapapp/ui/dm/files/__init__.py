"""Opening, saving and recovering games."""
