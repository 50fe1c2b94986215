"""Which characters an art file's bytes stand for."""

import codecs
import re

from doorserver.model.charsets import CP437, UTF8
from doorserver.term.art.sauce import Parts
from doorserver.text import columns

# SyncTERM's way to choose a font, with the numbers of its Amiga ones.
_AMIGA_FONT = re.compile(rb"\x1b\[0?;(?:3[7-9]|4[0-2]) D")
# An Amiga has none of the PC's pictures for control codes, and a hatched block for 127.
_AMIGA = (
    {code: " " for code in range(32) if chr(code) not in "\t\n\r\x01\x1b"}
    | dict.fromkeys(b"\x0c\x0e\x0f", "")
    | {0x7F: "▒"}
)


def decoded(parts: Parts) -> tuple[str, str]:
    """The text, and the codec that it was in."""
    body, sauce, unread = parts
    if body.startswith(codecs.BOM_UTF8):
        return body.decode("utf-8-sig", "replace"), UTF8
    if sauce.amiga or _AMIGA_FONT.search(body):
        return _one_cell_a_byte(body, "latin-1").translate(_AMIGA), "latin-1"
    if sauce.code_page:
        return _one_cell_a_byte(body, sauce.code_page), sauce.code_page
    try:
        # The limit may fall in the middle of a character.
        text = codecs.getincrementaldecoder(UTF8)().decode(body, final=not unread)
    except UnicodeDecodeError:
        return body.decode(CP437), CP437
    # ASCII is taken for a PC's, whose screen wraps sooner. And a block and then a shade in CP437
    # is also a right-to-left letter in UTF-8.
    if text.isascii() or "\u0580" <= max(text, default="") < "\u0800":
        return body.decode(CP437), CP437
    return text, UTF8


def _one_cell_a_byte(body: bytes, codec: str) -> str:
    """A font has a cell even for a soft hyphen, or for a byte that its code page leaves out."""
    text = body.decode(codec, "replace").replace("\xad", "-")
    return "".join(char if char.isascii() or columns(char) else " " for char in text)
