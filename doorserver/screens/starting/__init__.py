"""Getting to a table: new games, challenges, and waiting for others."""
