"""Turns the bytes of a file into text, however it was saved."""

import codecs
from json import detect_encoding as encoding_of

__all__ = ["decoded", "encoding_of", "utf8_or_cp437"]

_OR_WINDOWS_1252 = "doorserver.cp1252"


def decoded(raw: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252. A byte that fits none becomes a lone surrogate."""
    return raw.decode(encoding_of(raw), _OR_WINDOWS_1252)


def utf8_or_cp437(raw: bytes) -> str:
    """Words in CP437 are next to never valid UTF-8."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp437")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "surrogateescape"), error.end


codecs.register_error(_OR_WINDOWS_1252, _as_windows_1252)
