"""What the sysop can do to a hall, and the bulletins that it writes for the board."""
