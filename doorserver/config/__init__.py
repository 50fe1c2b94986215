"""The sysop's config file. This file imports nothing, as the door reads `places` alone."""
