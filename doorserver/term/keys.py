"""Bytes from any keyboard or mouse, as presses, clicks and the terminal's reports."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from doorserver.pages import presses
from doorserver.pages.presses import Pasted, Submitted

_FINGER_PIXELS = 16


class Click(NamedTuple):
    x: int  # from 0
    y: int
    tapped: bool = False  # by a finger
    target: str = ""  # a document's button; then x and y are in pixels, and not in cells
    choice: int | None = None  # of the values of a document's select or switch

    def is_near(self, other: object) -> bool:
        """Whether the two could be the halves of one double click."""
        if not isinstance(other, Click):
            return False
        across, down = (_FINGER_PIXELS, _FINGER_PIXELS) if self.target else (1, 0)
        return abs(self.x - other.x) <= across and abs(self.y - other.y) <= down


class Report(NamedTuple):
    """The terminal's answer to "where is the cursor?"."""

    row: int  # from 1
    column: int


Press = str | Click | Pasted | Submitted
Input = Press | Report

PASTE_LIMIT = 1024  # characters; the rest are dropped
_PASTE_BEGINS, _PASTE_ENDS = "<paste>", "</paste>"
_ATARI_RETURN = 155

_CONTROLS = {
    2: presses.PAGE_UP,
    3: presses.INTERRUPT,
    4: presses.INTERRUPT,
    6: presses.PAGE_DOWN,
    8: presses.BACKSPACE,
    9: presses.TAB,
    10: presses.ENTER,
    12: presses.REDRAW,
    13: presses.ENTER,
    18: presses.SWITCH_LINES,
    20: presses.BACKSPACE,  # a Commodore's DEL
    21: presses.ERASE_LINE,
    23: presses.ERASE_WORD,
    127: presses.BACKSPACE,
}
_SEQUENCES = {
    ending: key
    for key, endings in {
        presses.UP: b"[A OA",
        presses.DOWN: b"[B OB",
        presses.RIGHT: b"[C OC",
        presses.LEFT: b"[D OD",
        presses.HOME: b"[H OH [1~ [7~",
        presses.END: b"[K [F OF [4~ [8~",
        presses.PAGE_UP: b"[V [5~",
        presses.PAGE_DOWN: b"[U [6~",
        presses.BACKSPACE: b"[3~",
        presses.ENTER: b"OM",
        presses.F1: b"OP [11~ [OP [[A",
        _PASTE_BEGINS: b"[200~",
        _PASTE_ENDS: b"[201~",
        # A keypad that an earlier program has left in application mode.
        **{str(digit): b"O%c" % (ord("p") + digit) for digit in range(10)},
        "+": b"Ok",
        "-": b"Om",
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
_WITH_ALT = re.compile(rb"\r[\n\0]?|[\x08\t\n -\x7f]|\x1b[\[O][A-D]|" + _UTF8.pattern)
_UTF8_UNFINISHED = re.compile(
    rb"(?:[\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})\Z"
)


class Decoder:
    """Turns bytes into input. How they were split matters only to Escape and a key, or Alt."""

    def __init__(self) -> None:
        self.cp437 = False  # whether bytes that are not UTF-8 are read as CP437, or dropped
        self.may_be_atari = True  # whose Return is CP437's cent sign
        self._pending = b""
        self._after_cr = False
        self._atari = False  # it has sent that machine's Return
        self._paste: str | None = None

    @property
    def undecided(self) -> bool:
        """Whether only time can tell a key, such as Escape, from the start of a sequence."""
        return self._pending in (b"\x1b", b"\x1bO", b"\x1b[") or (
            self.cp437 and self._pending >= b"\x80"
        )

    @property
    def pasting(self) -> bool:
        return self._paste is not None

    def give_up(self) -> Iterator[Input]:
        """Yield what was held back, as no end of its sequence or paste is coming."""
        if self.undecided:
            pending, self._pending = self._pending, b""
            if pending == b"\x1b":
                yield presses.ESCAPE
            elif pending >= b"\x80":
                yield from pending.decode("cp437")
        yield from self._end_paste()

    def feed(self, data: bytes) -> Iterator[Input]:
        for key in self._keys(data):
            if key == _PASTE_BEGINS:
                self._paste = self._paste or ""
            elif key == _PASTE_ENDS:
                yield from self._end_paste()
            elif self._paste is None or isinstance(key, Report):
                yield key
            elif isinstance(key, str) and len(self._paste) < PASTE_LIMIT:
                self._paste += {presses.ENTER: "\n", presses.TAB: " "}.get(
                    key, key if len(key) == 1 else ""
                )

    def _end_paste(self) -> Iterator[Pasted]:
        text, self._paste = self._paste, None
        if text:
            yield Pasted(text)

    def _keys(self, data: bytes) -> Iterator[Input]:
        held, data, self._pending, at = len(self._pending), self._pending + data, b"", 0
        while at < len(data):
            byte = data[at]
            after_cr, self._after_cr = self._after_cr, byte == 13
            key: Input | None = None
            end = at + 1
            if 32 <= byte < 127:
                key = presses.BACKSPACE if self._atari and byte == 126 else chr(byte)
            elif byte == 27:
                if found := _WHOLE.match(data, end):
                    key, end = _meaning(found[0]), found.end()
                elif _UNFINISHED.match(data, end):
                    self._pending = data[at : at + _LONGEST]
                    return
                elif at >= held and (found := _WITH_ALT.match(data, end)):
                    key, end = presses.ERASE_WORD if found[0] in b"\x08\x7f" else None, found.end()
                else:
                    key = presses.ESCAPE
            elif byte < 128:
                key = None if after_cr and byte == 10 else _CONTROLS.get(byte)
            elif (found := _UTF8.match(data, at)) and (key := found[0].decode(errors="ignore")):
                end = found.end()
            elif _UTF8_UNFINISHED.match(data, at):
                self._pending = data[at:]
                return
            elif byte == _ATARI_RETURN and self.may_be_atari:
                key, self._atari = presses.ENTER, True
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
    return {64: presses.UP, 65: presses.DOWN}.get(button)  # the wheel
