"""Turns pages into what a caller sees, and their keys and clicks into actions."""
