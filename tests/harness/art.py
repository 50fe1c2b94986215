"""Making art files, and a terminal that has the PC's pictures for control codes."""

import re

from tests.harness.emulator import BbsEmulator

PICTURES = dict(
    zip(map(chr, [*range(1, 32), 127]), "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂", strict=True)
)
_DRAWN = re.compile(r"[\x01-\x06\x0b\x0e-\x1a\x1c-\x1f\x7f]")


def sauce(width=80, comments=0, ice=False, font="IBM VGA", kind=(1, 1)):
    """The end-of-file mark, the comments and the record."""
    notes = b"COMNT" + b"c" * 64 * comments if comments else b""
    record = b"SAUCE00Title".ljust(90) + bytes([0, 0, 0, 0, *kind]) + width.to_bytes(2, "little")
    record = record.ljust(104, b"\0") + bytes([comments, ice]) + font.encode()
    return b"\x1a" + notes + record.ljust(128, b"\0")


class PcEmulator(BbsEmulator):
    def take(self, data):
        self._stream.feed(_DRAWN.sub(lambda code: PICTURES[code[0]], self._decode(data)))
