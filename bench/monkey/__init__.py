"""Monkeys press random keys on every screen, in every rendering, while the sysop meddles."""
