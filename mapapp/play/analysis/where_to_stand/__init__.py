"""Where to stand: the damage that a creature would deal or take at each place that it can reach."""
