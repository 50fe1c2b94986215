"""The little PETSCII that a door needs. A Commodore's screens come ready from the server."""

from string import ascii_lowercase, ascii_uppercase

SIZE = (40, 25)
_PLAINLY = b"\x0e\x92\x9b"  # mixed case, no reverse, light grey
CLEAR = _PLAINLY + b"\x93"
_LOWER, _UPPER = ascii_lowercase.encode(), ascii_uppercase.encode()
_SHIFTED = bytes(range(0xC1, 0xDB))
# After a double quote, a Commodore prints control codes instead of obeying them.
_FROM_ASCII = bytes.maketrans(
    _LOWER + _UPPER + b'"`{}~_\\|', _UPPER + _SHIFTED + b"''()-\xa4\xbf\xdd"
)
_TO_ASCII = bytes.maketrans(
    _UPPER + _LOWER + _SHIFTED + b"\x14\xa4", _LOWER + _UPPER + _UPPER + b"\b_"
)
# Letters, the signs | and ^, and then Home, CLR, left, right, up and down.
_FROM_SYNCHRONET = bytes.maketrans(
    _LOWER + _UPPER + b"}~\x02\x05\x1d\x06\x1e\n",
    _UPPER + _SHIFTED + b"\xdd\xde\x13\x93\x9d\x1d\x91\x11",
)


def message(text: str) -> bytes:
    """A message in PETSCII, on rows of its own, and short of the last column."""
    from textwrap import wrap

    rows = "\r".join(["", *wrap(text, SIZE[0] - 1), ""])
    return _PLAINLY + from_ascii(rows.encode("ascii", "replace"))


def from_ascii(text: bytes) -> bytes:
    """Make PETSCII of plain text, with its line ends and its erasing."""
    return text.replace(b"\b \b", b"\x14").translate(_FROM_ASCII, delete=b"\n")


def to_ascii(keys: bytes) -> bytes:
    return keys.translate(_TO_ASCII)


def from_synchronet(keys: bytes) -> bytes:
    """The keys as they were pressed. Synchronet translates them, whatever the door's settings.

    On Windows's stdio it also puts a line feed after Return, and that is no cursor down.
    """
    return keys.replace(b"\r\n", b"\r").translate(_FROM_SYNCHRONET)
