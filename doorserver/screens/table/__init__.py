"""The table: playing, watching, and the score sheet afterwards."""
