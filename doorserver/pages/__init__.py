"""What a screen says, and what a caller can answer: plain data, with no colour or position."""
