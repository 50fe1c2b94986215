"""What the sysop can do to a hall."""
