"""Yacht-Zee!, the five-dice game as a BBS door server. Every module here is internal."""

__version__ = "2.1.0"
