"""Pages as cells, in a window of any size from 40 by 22."""
