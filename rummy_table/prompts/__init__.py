"""Everything that the table can ask or tell, as values. Each module's words are in `words/english/`."""
