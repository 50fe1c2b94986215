"""Terminals: keys in, frames out. Nothing here knows the game."""
