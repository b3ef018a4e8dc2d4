"""A game in progress: its stages, from the deal to the end of a hand, and what interrupts them."""
