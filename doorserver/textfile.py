"""Tells UTF-16, which Notepad and PowerShell write, from 8-bit text."""

import codecs


def wide_encoding(start: bytes) -> str | None:
    """The codec for a file that opens with these two bytes, or None if it is not UTF-16."""
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "utf-16"
    if len(start) == 2 and start.count(0) == 1:
        return "utf-16-le" if start[0] else "utf-16-be"
    return None
