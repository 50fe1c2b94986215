"""Score bulletins for a board to show, as .ans and .asc files."""
