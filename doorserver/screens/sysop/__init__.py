"""The sysop's menu."""
