"""What an ANSI terminal is sent to move its cursor and change its colours."""

from doorserver.term.caps import TerminalCaps
from doorserver.term.charset import encode
from doorserver.term.frame import Frame, Line
from doorserver.term.style import ANSI_ORDER, DARK, GREY, Style, background, foreground

HIDE_CURSOR, SHOW_CURSOR = b"\x1b[?25l", b"\x1b[?25h"
CLEAR, CLEAR_ROW = b"\x1b[2J\x1b[H", b"\x1b[K"

Pen = tuple[int, int, Style]  # the cursor's x and y, and the style; below 0 if it is not known


class Ansi:
    """The painter's dialect for ANSI. `Petscii` has the same methods."""

    def seen(self, row: Line, colour: bool) -> Line:
        """The row in the terminal's own characters and styles."""
        return row

    def encode(self, cells: str, charset: str) -> bytes:
        return encode(cells, charset)

    def cleared(self, caps: TerminalCaps) -> tuple[bytes, Pen]:
        """The bytes that clear to black, as many terminals start white, and the pen they leave."""
        return HIDE_CURSOR + _colours(-1, GREY, caps.colour) + CLEAR, (0, -2, GREY)

    def resting(self, frame: Frame) -> Pen:
        """The pen between frames: unknown, as a board may have written a message meanwhile."""
        return 0, -2, -1

    def step(self, pen: Pen, wanted: Pen, caps: TerminalCaps) -> bytes:
        (left, row, old), (x, y, style) = pen, wanted
        if y == row:
            move = _across(x - left)
        else:
            move = b"\x1b[%d;%dH" % (y + 1, x + 1)
            if y == row + 1:
                move = min(move, b"\r\n" + _across(x), b"\x1b[B" + _across(x - left), key=len)
        return move if old == style else move + _colours(old, style, caps.colour)

    def finished(
        self, out: bytes, pen: Pen, old: Frame | None, new: Frame, caps: TerminalCaps
    ) -> bytes:
        """`out`, with the cursor placed. An unwanted one, which may not hide, goes to the foot."""
        if old and not out and old.cursor == new.cursor:
            return b""
        x, y = new.cursor or (0, caps.rows - 1)
        out += self.step(pen, (x, y, pen[2]), caps)
        if old and old.cursor:
            return out if new.cursor else HIDE_CURSOR + out
        return out + SHOW_CURSOR if new.cursor else out


ANSI = Ansi()


def _across(cells: int) -> bytes:
    if cells < 0:
        return b"\x1b[%dD" % -cells
    return b"\x1b[%dC" % cells if cells > 1 else b"\x1b[C" * cells


def _colours(old: Style, new: Style, colour: bool) -> bytes:
    """The shortest change of style. Only a reset ends bold on every terminal."""
    if not colour:
        bold = foreground(new) > DARK
        if old >= 0 and bold == (foreground(old) > DARK):
            return b""
        return b"\x1b[0;1m" if bold else b"\x1b[0m"
    codes = []
    if (old < 0 or old & 8) and not new & 8:
        codes.append(0)
        old = -1
    if new & 8 and (old < 0 or not old & 8):
        codes.append(1)
    if old < 0 or (old ^ new) & 7:
        codes.append(30 + ANSI_ORDER[new & 7])
    if old < 0 or background(old) != background(new):
        codes.append(40 + ANSI_ORDER[background(new)])
    return b"\x1b[%sm" % ";".join(map(str, codes)).encode()
