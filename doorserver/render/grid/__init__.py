"""Pages as 79 by 24 cells."""
