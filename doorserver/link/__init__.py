"""The link's wire protocol, for `door` and `net` alike. Nothing here may be slow to import."""
