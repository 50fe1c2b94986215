"""The table: cards, dice and talk, and the keys that play the game."""
