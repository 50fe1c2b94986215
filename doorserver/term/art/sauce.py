"""An art file taken apart: the picture's bytes, and the SAUCE record that describes them."""

import codecs
import os
import re
from typing import BinaryIO, NamedTuple

from doorserver.model.players import CP437, UTF8
from doorserver.text import columns

USUAL_WIDTH = 80
_WIDEST = 1000
_RECORD_BYTES = 128
_COMMENT_BYTES = 64
_END_OF_FILE = b"\x1a"
_UNSTATED, _CHARACTERS = 0, 1  # SAUCE's data types
_READABLE = (0, 1, 2)  # the file types of character art: ASCII, ANSI and animated ANSI
_CODE_PAGES = (720, 737, 775, 819, 850, 852, 855, 857, 858, 860, 861, 862, 863, 865, 866, 869)
# SyncTERM's way to choose a font, with the numbers of its Amiga ones.
_AMIGA_FONT = re.compile(rb"\x1b\[0?;(?:3[7-9]|4[0-2]) D")
# An Amiga has none of the PC's pictures for control codes, and a hatched block for 127.
_AMIGA = (
    {code: " " for code in range(32) if chr(code) not in "\t\n\r\x01\x1b"}
    | dict.fromkeys(b"\x0c\x0e\x0f", "")
    | {0x7F: "▒"}
)


class Sauce(NamedTuple):
    """What a SAUCE record says. The defaults describe a file that has none."""

    width: int = USUAL_WIDTH
    ice: bool = False  # blink means bright paper
    font: str = ""
    foreign: bool = False  # another format, such as XBin or RIP

    @property
    def amiga(self) -> bool:
        return self.font.lower().startswith("amiga")

    @property
    def code_page(self) -> str | None:
        """The codec of a font such as "IBM VGA 866"; None for CP437, which is often a default."""
        return next((f"cp{page}" for page in _CODE_PAGES if self.font.endswith(f" {page}")), None)


class Parts(NamedTuple):
    body: bytes
    sauce: Sauce
    unread: int  # bytes of the picture beyond the limit


def split(file: BinaryIO, limit: int) -> Parts:
    """Read `limit` bytes of the picture at most, and the record however far behind it lies."""
    end, sauce = file.seek(0, os.SEEK_END), Sauce()
    record = _before(file, end, _RECORD_BYTES)
    if record.startswith(b"SAUCE"):
        end, sauce = end - _RECORD_BYTES, _parsed(record)
        comments = len(b"COMNT") + _COMMENT_BYTES * record[104]
        if record[104] and _before(file, end, comments).startswith(b"COMNT"):
            end -= comments
    if _before(file, end, 1) == _END_OF_FILE:
        end -= 1
    file.seek(0)
    body, ended, _ = file.read(min(end, limit + 1)).partition(_END_OF_FILE)
    return Parts(body[:limit], sauce, 0 if ended else max(0, end - limit))


def _before(file: BinaryIO, end: int, count: int) -> bytes:
    if count > end:
        return b""
    file.seek(end - count)
    return file.read(count)


def _parsed(record: bytes) -> Sauce:
    data_type, file_type = record[94:96]
    if data_type not in (_UNSTATED, _CHARACTERS) or file_type not in _READABLE:
        return Sauce(foreign=True)
    width = int.from_bytes(record[96:98], "little") if data_type == _CHARACTERS else 0
    font = record[106:].partition(b"\0")[0].decode("cp437").strip()
    return Sauce(min(width, _WIDEST) or USUAL_WIDTH, bool(record[105] & 1), font)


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
    """Decode as a font draws: with a cell even for a soft hyphen, or an undefined byte."""
    text = body.decode(codec, "replace").replace("\xad", "-")
    return "".join(char if char.isascii() or columns(char) else " " for char in text)
