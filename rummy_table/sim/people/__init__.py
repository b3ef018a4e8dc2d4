"""Simulated people, who play with 52 cards of their own and go by what the screens show."""
