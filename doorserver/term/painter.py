"""The bytes that turn one frame into the next, in whichever dialect the terminal speaks."""

import re
from collections.abc import Iterable, Sequence
from operator import ne
from typing import NamedTuple

from doorserver.model.charsets import PETSCII
from doorserver.term.dialects import ANSI, Ansi, Pen
from doorserver.term.frame import ONE_STYLE, TAIL, Box, Frame, Line, line
from doorserver.term.look import Look
from doorserver.term.petscii.dialect import COMMODORES, Petscii
from doorserver.term.recent import recent
from doorserver.term.style import Style

_INKED = bytes(0 if code == ord(" ") else 255 for code in range(256))
_PAPER, _INK = 0xF0, 0x0F  # of a style; only the paper shows in a blank cell
_LONG_BYTES = 3300  # row by row; a longer screen goes colour by colour, which is shorter
_RUN = re.compile(rb"[^\0]+(?:\0{1,3}[^\0]+)*")  # three clean cells cost no more than a jump

Patch = tuple[Pen, bytes, Pen]  # bytes, between the pen that they need and the one they leave


class Stroke(NamedTuple):
    """Neighbouring cells in one style."""

    start: int
    end: int  # -1 after a wide character, as terminals disagree about how wide some are
    text: bytes
    style: Style


def paint(old: Frame | None, new: Frame, look: Look) -> bytes:
    dialect = _dialect_of(look)
    patches: list[Patch | None] = []
    if old is None or old.name != new.name:
        out, pen = dialect.cleared(look)
        old = None
        patches.append(_patch(None, new.box, *new.corner, look))
    else:
        out, pen = b"", dialect.resting(old)
        _compare(old.box, new.box, *new.corner, look, patches)
    for patch in patches:
        if patch:
            out += dialect.step(pen, patch[0], look) + patch[1]
            pen = patch[2]
    return dialect.finished(out, pen, old, new, look)


def _dialect_of(look: Look) -> Ansi | Petscii:
    return COMMODORES if look.charset == PETSCII else ANSI


def _compare(old: Box, new: Box, x: int, y: int, look: Look, patches: list[Patch | None]) -> None:
    """Boxes that are laid out alike are compared part by part, and any others row by row."""
    if not new.parts or old.places != new.places or old.layered or new.layered:
        patches.append(_patch(old, new, x, y, look))
        return
    for was, now, place in zip(old.parts, new.parts, new.places, strict=True):
        if was is not now:
            _compare(was, now, x + place[0], y + place[1], look, patches)


@recent(2048)
def _patch(old: Box | None, new: Box, x: int, top: int, look: Look) -> Patch | None:
    """`old` is of the same size, or else the screen is blank there."""
    before = old.lines if old else [line(width=new.width)] * new.height
    strokes = [
        (y, stroke)
        for y, (was, now) in enumerate(zip(before, new.lines, strict=True), top)
        if was is not now and was != now
        for stroke in _strokes(was, now, look.charset, look.colour)
    ]
    patch = _joined(strokes, x, look)
    if old or not patch or len(patch[1]) <= _LONG_BYTES:
        return patch
    inked = [(y, it) for y, it in strokes if it.style & _PAPER or not it.text.isspace()]
    return _joined(sorted(inked, key=lambda it: it[1].style), x, look)


def _joined(strokes: Iterable[tuple[int, Stroke]], x: int, look: Look) -> Patch | None:
    step, out = _dialect_of(look).step, []
    first = pen = None
    for y, (start, end, text, style) in strokes:
        if pen is None:
            first = (x + start, y, style)
        else:
            if text.isspace():  # which needs no change of ink
                style = style & _PAPER | pen[2] & _INK
            out.append(step(pen, (x + start, y, style), look))
        out.append(text)
        pen = (x + end, y, style) if end >= 0 else (0, -2, style)
    return (first, b"".join(out), pen) if first and pen else None


@recent(4096)
def _strokes(old: Line, new: Line, charset: str, colour: bool) -> Sequence[Stroke]:
    dialect = _dialect_of(Look(charset))
    cells, styles = new = dialect.seen(new, colour)
    dirty, strokes = _dirty(dialect.seen(old, colour), new), []
    for run in _RUN.finditer(dirty):
        start, end = run.span()
        start -= cells[start] == TAIL
        end += cells[end : end + 1] == TAIL
        for span in ONE_STYLE.finditer(styles, start, end):
            (start, end), style = span.span(), span[0][0]
            if not (any(dirty[start:end]) or cells[start:end].isspace()):
                continue  # a jump costs less than two changes of colour
            if after_wide := cells.rfind(TAIL, start, end) + 1:
                text = dialect.encode(cells[start:after_wide], charset)
                strokes.append(Stroke(start, -1, text, style))
                start = after_wide
            if start < end:
                strokes.append(Stroke(start, end, dialect.encode(cells[start:end], charset), style))
    return strokes


def _dirty(old: Line, new: Line) -> bytes:
    """A byte for each cell, 0 if it may stay. Rows are taken as numbers, to spare a loop."""
    number, cells = int.from_bytes, new.cells
    inked = number(cells.encode("ascii", "replace").translate(_INKED))
    papers = number(bytes([_PAPER]) * len(cells))
    restyled = (number(old.styles) ^ number(new.styles)) & (inked | papers)
    rewritten = number(bytes(map(ne, old.cells, cells)))
    return (rewritten | restyled).to_bytes(len(cells))


def as_ansi(lines: Iterable[Line], look: Look) -> bytes:
    """Lines as an ANSI file, which scrolls and leaves the colours as it found them."""
    out = [b"\x1b[0m"]  # a board may have left blinking on, which a bold pen does not end
    for drawn in lines:
        pen: Pen = (0, 0, -1)
        for text, style in drawn.spans():
            out += [ANSI.step(pen, (0, 0, style), look), ANSI.encode(text, look.charset)]
            pen = (0, 0, style)
        out.append(b"\x1b[0m\r\n")
    return b"".join(out)
