"""The odds of a fight, as the DM is shown them."""
