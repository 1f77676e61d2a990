"""What lasts: on a creature, in its kit, or on the ground."""
