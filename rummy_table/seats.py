"""The seats of a table, numbered clockwise."""

SEATS = range(1, 5)
CENTRE = 0  # stands for a seat number where a part belongs to the middle of the table
