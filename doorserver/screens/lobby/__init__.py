"""The lobby, and its lists in full."""
