"""Everything that is kept, and all the SQL. A query is a function of a connection."""
