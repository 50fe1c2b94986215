"""A Commodore at the far end: its characters, colours and keys."""
