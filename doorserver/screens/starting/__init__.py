"""Getting to a table: new games, challenges, hosting, and the pages on which callers wait."""
