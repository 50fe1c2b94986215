"""Tells the encoding of text that does not say."""

import codecs


def wide_encoding(start: bytes) -> str | None:
    """The codec for a file that opens with these two bytes, if it is UTF-16 as Notepad writes."""
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "utf-16"
    if len(start) == 2 and start.count(0) == 1:
        return "utf-16-le" if start[0] else "utf-16-be"
    return None


def utf8_or_cp437(raw: bytes) -> str:
    """Words in CP437 are next to never valid UTF-8."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp437")
