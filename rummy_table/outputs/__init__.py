"""Each output is a function of the views or of the public events. None can reach the table itself."""
