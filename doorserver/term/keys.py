"""Bytes from any keyboard or mouse, as presses, clicks and the terminal's reports."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from doorserver.pages.presses import (
    BACKSPACE,
    DOWN,
    END,
    ENTER,
    ERASE_LINE,
    ESCAPE,
    F1,
    HOME,
    LEFT,
    PAGE_DOWN,
    PAGE_UP,
    REDRAW,
    RIGHT,
    TAB,
    UP,
)


class Click(NamedTuple):
    x: int  # from 0
    y: int


class Report(NamedTuple):
    """The terminal's answer to "where is the cursor?"."""

    row: int  # from 1
    column: int


Input = str | Click | Report

_CONTROLS = {8: BACKSPACE, 9: TAB, 10: ENTER, 12: REDRAW, 13: ENTER, 21: ERASE_LINE, 127: BACKSPACE}
_SEQUENCES = {
    ending: key
    for key, endings in {
        UP: b"[A OA",
        DOWN: b"[B OB",
        RIGHT: b"[C OC",
        LEFT: b"[D OD",
        HOME: b"[H OH [1~ [7~",
        END: b"[K [F OF [4~ [8~",
        PAGE_UP: b"[V [5~",
        PAGE_DOWN: b"[U [6~",
        BACKSPACE: b"[3~",
        ENTER: b"OM",
        F1: b"OP [11~ [OP [[A",
    }.items()
    for ending in endings.split()
}
# A sequence that runs into a byte which cannot be part of it ends there, and means nothing.
_WHOLE = re.compile(rb"\[M...|O[ -~]|\[(?:[O\[]|(?![MO\[])[ -?]*+)(?:[@-~]|(?=[^@-~]))", re.DOTALL)
_UNFINISHED = re.compile(rb"(?:|O|\[M.{0,2}|\[[O\[]|\[[ -?]*)\Z", re.DOTALL)
_REPORT = re.compile(rb"\[(\d{1,5});(\d{1,5})R")
_MOUSE = re.compile(rb"\[<(\d{1,3});(\d{1,5});(\d{1,5})M")
_LONGEST = 24  # of the sequences that mean anything
_UTF8 = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}")
_UTF8_UNFINISHED = re.compile(
    rb"(?:[\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})\Z"
)


class Decoder:
    """Gives the same keys however the bytes were split into packets."""

    def __init__(self) -> None:
        self.cp437 = False  # whether bytes that are not UTF-8 are read as CP437, or dropped
        self._pending = b""
        self._after_cr = False

    @property
    def undecided(self) -> bool:
        """Whether only time can tell a key, such as Escape, from the start of a sequence."""
        return self._pending == b"\x1b" or (self.cp437 and self._pending >= b"\x80")

    def give_up(self) -> Iterator[Input]:
        if self.undecided:
            pending, self._pending = self._pending, b""
            yield from [ESCAPE] if pending == b"\x1b" else pending.decode("cp437")

    def feed(self, data: bytes) -> Iterator[Input]:
        data, self._pending, at = self._pending + data, b"", 0
        while at < len(data):
            byte = data[at]
            after_cr, self._after_cr = self._after_cr, byte == 13
            key: Input | None = None
            end = at + 1
            if 32 <= byte < 127:
                key = chr(byte)
            elif byte == 27:
                if found := _WHOLE.match(data, end):
                    key, end = _meaning(found[0]), found.end()
                elif _UNFINISHED.match(data, end):
                    self._pending = data[at : at + _LONGEST]
                    return
                else:
                    key = ESCAPE
            elif byte < 128:
                key = None if after_cr and byte == 10 else _CONTROLS.get(byte)
            elif (found := _UTF8.match(data, at)) and (key := found[0].decode(errors="ignore")):
                end = found.end()
            elif _UTF8_UNFINISHED.match(data, at):
                self._pending = data[at:]
                return
            elif self.cp437:
                key = data[at:end].decode("cp437")
            at = end
            if key:
                yield key


def _meaning(sequence: bytes) -> Input | None:
    if sequence.startswith(b"[M"):
        return _press(*(byte - 32 for byte in sequence[2:]))
    if found := _MOUSE.fullmatch(sequence):
        return _press(*map(int, found.groups()))
    if found := _REPORT.fullmatch(sequence):
        return Report(*map(int, found.groups()))
    return _SEQUENCES.get(sequence)


def _press(button: int, column: int, row: int) -> Input | None:
    button &= ~0b11100  # Shift, Alt and Control
    if button == 0:
        return Click(column - 1, row - 1)
    return {64: UP, 65: DOWN}.get(button)  # the wheel
