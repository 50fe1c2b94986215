"""The bytes that turn one frame into the next, in whichever dialect the terminal speaks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from operator import ne
from typing import NamedTuple

from doorserver.model.players import PETSCII
from doorserver.term.ansi import ANSI, CLEAR_ROW, Ansi, Pen
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import ONE_STYLE, TAIL, Box, Frame, Line, line, recent
from doorserver.term.petscii.dialect import COMMODORES, Petscii
from doorserver.term.style import Style

_INKED = bytes(0 if code == ord(" ") else 255 for code in range(256))
_PAPER, _INK = 0xF0, 0x0F  # of a style; only the paper shows in a blank cell
_LONG_BYTES = 3000  # of one band, beyond which it need not go from top to bottom
_RUN = re.compile(rb"[^\0]+(?:\0{1,3}[^\0]+)*")  # three clean cells cost no more than a jump

Patch = tuple[Pen, bytes, Pen]  # bytes, between the pen that they need and the one they leave


class Stroke(NamedTuple):
    """Neighbouring cells in one style."""

    start: int
    end: int  # -1 after a wide character, as terminals disagree about how wide some are
    text: bytes
    style: Style


Change = tuple[int, int, Stroke]  # with the place of its line


def paint(old: Frame | None, new: Frame, caps: TerminalCaps, sparing: bool = False) -> bytes:
    """The bytes from `old` to `new`. `sparing`, for ANSI alone, sends fewer for tenfold work."""
    dialect = _dialect_of(caps.charset)
    patches: list[Patch | None] = []
    if old is None or old.name != new.name:
        out, pen = dialect.cleared(caps)
        old = None
        patches += _afresh(new.box, *new.corner, caps)
    else:
        out, pen = b"", dialect.resting(old)
        if sparing:
            patches.append(_shortest(list(_erasing(old, new, caps)), caps))
        else:
            _compare(old.box, new.box, *new.corner, caps, patches)
    for patch in patches:
        if patch:
            out += _step(pen, patch[0], caps) + patch[1]
            pen = patch[2]
    return dialect.finished(out, pen, old, new, caps)


def _dialect_of(charset: str) -> Ansi | Petscii:
    return COMMODORES if charset == PETSCII else ANSI


@recent(16384)
def _step(pen: Pen, wanted: Pen, caps: TerminalCaps) -> bytes:
    return _dialect_of(caps.charset).step(pen, wanted, caps)


def _afresh(box: Box, x: int, y: int, caps: TerminalCaps) -> Iterator[Patch | None]:
    """Paint on a blank screen, from top to bottom, in bands that callers may have in common."""
    if box.own_lines:
        yield _kept_patch(None, box, x, y, caps)
    elif box.layered or _has_parts_abreast(box):
        yield _patch(None, box, x, y, caps)
    else:
        for part, place in zip(box.parts, box.places, strict=True):
            yield from _afresh(part, x + place[0], y + place[1], caps)


def _has_parts_abreast(box: Box) -> bool:
    return len({place[1] for place in box.places}) < sum(part.height > 0 for part in box.parts)


def _compare(
    old: Box, new: Box, x: int, y: int, caps: TerminalCaps, patches: list[Patch | None]
) -> None:
    """Add the differences to `patches`: part by part if laid out alike, or else row by row."""
    if new.own_lines and old.own_lines:
        patches.append(_kept_patch(old, new, x, y, caps))
    elif old.places != new.places or old.layered or new.layered or old.own_lines or new.own_lines:
        patches.append(_patch(old, new, x, y, caps))
    else:
        for was, now, place in zip(old.parts, new.parts, new.places, strict=True):
            if was is not now:
                _compare(was, now, x + place[0], y + place[1], caps, patches)


def _patch(old: Box | None, new: Box, x: int, y: int, caps: TerminalCaps) -> Patch | None:
    """The patch from `old`, which is of the same size, or from a blank screen if it is None."""
    changes = _changes(old, new, x, y, caps)
    patch = _joined(changes, caps)
    if old or not patch or len(patch[1]) <= _LONG_BYTES:
        return patch
    shown = [change for change in changes if change[2].style & _PAPER or change[2].text.strip()]
    return _shortest(shown, caps)


_kept_patch = recent(8192)(_patch)  # for boxes whose lines are worked out already


def _changes(old: Box | None, new: Box, x: int, top: int, caps: TerminalCaps) -> list[Change]:
    before = old.lines if old else [line(width=new.width)] * new.height
    return [
        (x, y, stroke)
        for y, (was, now) in enumerate(zip(before, new.lines, strict=True), top)
        if was is not now and was != now
        for stroke in _strokes(was, now, caps.charset, caps.colour)
    ]


def _erasing(old: Frame, new: Frame, caps: TerminalCaps) -> Iterator[Change]:
    """The changes of whole rows, where one code clears all that is blank up to a row's end."""
    cleared = None
    for x, y, stroke in _changes(old.box, new.box, *new.corner, caps):
        cells, styles = new.box.lines[y - new.corner[1]]
        if cells[stroke.start :].strip() or max(styles[stroke.start :]) & _PAPER:
            yield x, y, stroke
        elif y != cleared:
            cleared = y
            yield x, y, stroke._replace(end=stroke.start, text=CLEAR_ROW)


def _shortest(changes: Sequence[Change], caps: TerminalCaps) -> Patch | None:
    """The changes in whichever order is shortest: by row, by paper, or by colour."""
    masks = (0, _PAPER, _PAPER | _INK)
    orders = (sorted(changes, key=lambda change: change[2].style & mask) for mask in masks)
    patches = filter(None, (_joined(order, caps) for order in orders))
    return min(patches, key=lambda patch: len(patch[1]), default=None)


def _joined(changes: Iterable[Change], caps: TerminalCaps) -> Patch | None:
    out: list[bytes] = []
    first = pen = None
    for x, y, (start, end, text, style) in changes:
        if pen is None:
            first = (x + start, y, style)
        else:
            if text.isspace() or text == CLEAR_ROW:  # which needs no change of ink
                style = style & _PAPER | pen[2] & _INK
            out.append(_step(pen, (x + start, y, style), caps))
        out.append(text)
        pen = (x + end, y, style) if end >= 0 else (0, -2, style)
    return (first, b"".join(out), pen) if first and pen else None


@recent(16384)
def _strokes(old: Line, new: Line, charset: str, colour: bool) -> Sequence[Stroke]:
    dialect = _dialect_of(charset)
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


def as_ansi(lines: Iterable[Line], caps: TerminalCaps) -> bytes:
    """Lines as an ANSI file, which scrolls and leaves the colours as it found them."""
    out = [b"\x1b[0m"]  # a board may have left blinking on, which a bold pen does not end
    for drawn in lines:
        pen: Pen = (0, 0, -1)
        for text, style in drawn.spans():
            out += [ANSI.step(pen, (0, 0, style), caps), ANSI.encode(text, caps.charset)]
            pen = (0, 0, style)
        out.append(b"\x1b[0m\r\n")
    return b"".join(out)
