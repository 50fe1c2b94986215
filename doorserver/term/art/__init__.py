"""The parts of reading a sysop's art. `doorserver.term.ansi` puts them together."""
