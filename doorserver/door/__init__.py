"""The door that a BBS starts for every caller, so nothing here may be slow to import."""
