"""Checks of the parsers that read what callers, boards and sysops send, for a fuzzer to run."""
