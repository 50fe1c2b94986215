"""The PETSCII bytes that turn one frame into the next.

The last column is never written: that would wrap, and join two rows into one logical line.
"""

import re

from doorserver.model.charsets import PETSCII
from doorserver.term.frame import ROWS, Frame, Line, line
from doorserver.term.look import Layout, Look
from doorserver.term.petscii import codes
from doorserver.term.petscii.cells import EMPTY, Cells, cells_of
from doorserver.term.petscii.glyphs import as_text
from doorserver.term.petscii.keys import STAND_INS
from doorserver.term.petscii.pen import TOP_LEFT, PetsciiPen, Place
from doorserver.term.style import DARK
from doorserver.text import wrap

COMMODORE = Look(PETSCII, True, Layout.NARROW, 39, ROWS)
_STOOD_IN_FOR = re.compile(rf"\b(?:{'|'.join(STAND_INS)})\b")


def paint(old: Frame | None, new: Frame, look: Look) -> bytes:
    """The cursor cannot be hidden, so it rests in the corner unless text can be typed."""
    pen, after = PetsciiPen(_rest(old, look)), _rows(new, look)
    if old is None or old.name != new.name:
        pen.clear()
        before = [(EMPTY,) * look.columns] * len(after)
    else:
        before = _rows(old, look)
    for y, (was, now) in enumerate(zip(before, after, strict=True)):
        if was != now:
            _mend(pen, y, was, now)
    pen.move(_rest(new, look))
    return bytes(pen.written)


def changed_cells(old: Frame, new: Frame, look: Look) -> int:
    rows = zip(_rows(old, look), _rows(new, look), strict=True)
    return sum(a != b for was, now in rows if was != now for a, b in zip(was, now, strict=True))


def notice(text: str) -> bytes:
    """A few words on a clean screen, whatever state the last thing shown has left it in."""
    pen = PetsciiPen(TOP_LEFT)
    pen.clear()
    rows = map(as_text, wrap(text, COMMODORE.columns))
    return bytes(pen.written) + codes.LIGHT_GREY + b"".join(row + codes.RETURN for row in rows)


def _rest(frame: Frame | None, look: Look) -> Place:
    if frame is None or frame.cursor is None:
        return TOP_LEFT
    x, y = frame.cursor
    return min(x, look.columns), y


def _rows(frame: Frame, look: Look) -> list[Cells]:
    lines = frame.lines
    return [cells_of(it, look.columns, look.colour) for it in (*lines, _legend(lines, look))]


def _legend(lines: tuple[Line, ...], look: Look) -> Line:
    """For the 25th row, which no frame uses: what to press for the keys that a Commodore lacks."""
    named = {name for it in lines for name in _STOOD_IN_FOR.findall(it.cells)}
    hints = [f"{name} is the {key} key" for name, key in STAND_INS.items() if name in named]
    return line(DARK, "   ".join(hints), width=look.columns)


def _mend(pen: PetsciiPen, y: int, was: Cells, now: Cells) -> None:
    for x, cell in enumerate(now):
        if cell != was[x]:
            pen.move((x, y))
            pen.write(cell)
