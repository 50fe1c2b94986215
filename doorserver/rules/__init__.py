"""The game itself: no clock, no randomness, no input or output."""
