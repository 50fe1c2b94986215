"""Tells the sysop's chat services of open tables, records and winners."""
