"""The odds: on the card, on the map, by rehearsal and after the fight."""
