"""The lobby, its lists in full, and waiting for a game."""
