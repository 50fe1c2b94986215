"""The ANSI bytes that turn one frame into the next."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from operator import attrgetter, ne

from doorserver.term.charset import encode
from doorserver.term.frame import (
    BLANK,
    ONE_STYLE,
    ROWS,
    TAIL,
    Frame,
    Line,
    Pane,
    Rectangle,
    compose,
    overlap,
    row_of,
)
from doorserver.term.look import Look
from doorserver.term.recent import recent
from doorserver.term.style import ANSI_ORDER, DARK, GREY, Style, background, foreground, on

HIDE_CURSOR = b"\x1b[?25l"
SHOW_CURSOR = b"\x1b[?25h"
CLEAR = b"\x1b[2J\x1b[H"
_PARK = b"\x1b[24;1H"  # for terminals that cannot hide their cursor
_RUN = re.compile(rb"[^\0]+(?:\0{1,4}[^\0]+)*")  # four clean cells cost less than a jump over them
_INKED = bytes(0 if code == ord(" ") else 255 for code in range(256))
_PAPER = bytes([on(GREY)])  # the bits of a style that show in a blank cell
_WORTH_SORTING = 3400  # bytes; a smaller screen is drawn from top to bottom
_box = attrgetter("box")


# Neighbouring cells in one style: their start, end, bytes and style, and whether the last is wide.
Stroke = tuple[int, int, bytes, Style, bool]
Mark = tuple[int, int, Stroke]  # with the place of its line


def paint(old: Frame | None, new: Frame, look: Look) -> bytes:
    if old is None or old.name != new.name:
        out = HIDE_CURSOR + _whole(new.every_pane, look)
        old = None
    else:
        out = _changed(old, new, look)
    was_typing = old is not None and old.cursor is not None
    if new.cursor is None:
        return (HIDE_CURSOR if was_typing else b"") + out + (_PARK if out else b"")
    if out or old is None or old.cursor != new.cursor:
        out += _goto(*new.cursor)
    return out if was_typing else out + SHOW_CURSOR


def _changed(old: Frame, new: Frame, look: Look) -> bytes:
    """Pane by pane where that is safe, and whatever is left row by row."""
    if old.backdrop is new.backdrop:
        below, before, after = new.backdrop, old.panes, new.panes
    else:
        below, before, after = (), old.every_pane, new.every_pane
    twins = _twins(tuple(map(_box, before)), tuple(map(_box, after)))
    out = b""
    for a, b in twins:
        if before[a] is not after[b]:
            out += _patch(before[a], after[b], look)
    if len(twins) == len(before) == len(after):
        return out
    patched = list(before)
    for a, b in twins:
        patched[a] = after[b]
    return out + _by_rows((*below, *patched), new.every_pane, look)


@recent(256)
def _twins(old: tuple[Rectangle, ...], new: tuple[Rectangle, ...]) -> tuple[tuple[int, int], ...]:
    """The old and new number of each box that is in both frames, and overlaps none in either."""
    before, after = (
        {box: at for at, box in enumerate(boxes) if sum(overlap(box, it) for it in boxes) == 1}
        for boxes in (old, new)
    )
    return tuple((before[box], at) for box, at in after.items() if box in before)


def _by_rows(old: tuple[Pane, ...], new: tuple[Pane, ...], look: Look) -> bytes:
    marks: list[Mark] = []
    for y in _rows_in_doubt(old, new):
        marks += _row(y, _on_row(old, y), _on_row(new, y), look)
    return _written(marks, look)


def _on_row(panes: tuple[Pane, ...], y: int) -> tuple[Pane, ...]:
    return tuple([pane for pane in panes if 0 <= y - pane.y < len(pane.lines)])


@recent(64)
def _row(y: int, old: tuple[Pane, ...], new: tuple[Pane, ...], look: Look) -> tuple[Mark, ...]:
    return tuple(_marks(0, y, [row_of(old, y)], [row_of(new, y)], look))


def _rows_in_doubt(old: Sequence[Pane], new: Sequence[Pane]) -> Iterable[int]:
    moved = set(old) ^ set(new)
    if [pane for pane in old if pane not in moved] != [pane for pane in new if pane not in moved]:
        return range(ROWS)
    return sorted({y for pane in moved for y in range(pane.y, pane.y + len(pane.lines))})


@recent(32)
def _whole(panes: tuple[Pane, ...], look: Look) -> bytes:
    marks = _marks(0, 0, [BLANK] * ROWS, compose(panes), look)
    out = _written(marks, look)
    if len(out) > _WORTH_SORTING:
        out = min(out, _written(_by_colour(marks), look), key=len)
    # Black is set, not assumed: many terminals are white by default.
    return _pen(None, GREY, look.colour) + CLEAR + out


@recent(2048)
def _patch(old: Pane, new: Pane, look: Look) -> bytes:
    return _written(_marks(new.x, new.y, old.lines, new.lines, look), look)


def _marks(x: int, y: int, old: Iterable[Line], new: Iterable[Line], look: Look) -> list[Mark]:
    return [
        (x, row, stroke)
        for row, (was, now) in enumerate(zip(old, new, strict=True), y)
        if was is not now and was != now
        for stroke in _strokes(was, now, look.charset)
    ]


def _by_colour(marks: list[Mark]) -> list[Mark]:
    """For a cleared screen. A crowded card changes colour so often that moving costs less."""
    body = []
    for x, y, (start, end, text, style, wide) in marks:
        if not background(style):
            start, end = (
                start + len(text) - len(text.lstrip()),
                end - len(text) + len(text.rstrip()),
            )
            text = text.strip()
        if text:
            body.append((x, y, (start, end, text, style, wide)))
    return sorted(body, key=lambda mark: mark[2][3])


def _written(marks: Iterable[Mark], look: Look) -> bytes:
    out: list[bytes] = []
    pen: Style | None = None
    row, at = None, 0
    for x, y, (start, end, text, style, wide) in marks:
        if y == row and x + start >= at:
            out.append(_forward(x + start - at))
        elif y - 1 == row:
            out.append(_next_row(x + start, y))
        else:
            out.append(_goto(x + start, y))
        if pen is not None and text.isspace():
            style = foreground(pen) | on(background(style))
        if pen != style:
            out.append(_pen(pen, style, look.colour))
            pen = style
        out.append(text)
        # Terminals disagree about some wide characters; what follows must not move.
        row, at = None if wide else y, x + end
    return b"".join(out)


@recent(1024)
def _strokes(old: Line, new: Line, charset: str) -> tuple[Stroke, ...]:
    cells, styles = new
    strokes = []
    for run in _RUN.finditer(_dirty(old, new)):
        start, end = run.span()
        if cells[start] == TAIL:
            start -= 1
        if cells[end : end + 1] == TAIL:
            end += 1
        for span in ONE_STYLE.finditer(styles, start, end):
            start, end = span.span()
            style, after_wide = styles[start], cells.rfind(TAIL, start, end) + 1
            if after_wide:
                text = encode(cells[start:after_wide], charset)
                strokes.append((start, after_wide, text, style, True))
                start = after_wide
            if start < end:
                strokes.append((start, end, encode(cells[start:end], charset), style, False))
    return tuple(strokes)


def _dirty(old: Line, new: Line) -> bytes:
    """A byte for each cell, 0 if it may stay. Rows are taken as numbers, to spare a loop."""
    number, cells = int.from_bytes, new.cells
    inked = number(cells.encode("ascii", "replace").translate(_INKED))
    papers = number(_PAPER * len(cells))
    restyled = (number(old.styles) ^ number(new.styles)) & (inked | papers)
    rewritten = number(bytes(map(ne, old.cells, cells)))
    return (rewritten | restyled).to_bytes(len(cells))


@cache
def _goto(x: int, y: int) -> bytes:
    return b"\x1b[%d;%dH" % (y + 1, x + 1)


@cache
def _next_row(x: int, y: int) -> bytes:
    return min(_goto(x, y), b"\r\n" + _forward(x), key=len)


@cache
def _forward(cells: int) -> bytes:
    return {0: b"", 1: b"\x1b[C"}.get(cells, b"\x1b[%dC" % cells)


@cache
def _pen(old: Style | None, new: Style, colour: bool) -> bytes:
    """The shortest change of style. Only a reset ends bold on every terminal."""
    if not colour:
        bold = foreground(new) > DARK
        if old is not None and bold == (foreground(old) > DARK):
            return b""
        return b"\x1b[0;1m" if bold else b"\x1b[0m"
    codes = []
    if (old is None or old & 8) and not new & 8:
        codes.append(0)
        old = None
    if new & 8 and not (old or 0) & 8:
        codes.append(1)
    if old is None or (old ^ new) & 7:
        codes.append(30 + ANSI_ORDER[new & 7])
    if old is None or background(old) != background(new):
        codes.append(40 + ANSI_ORDER[background(new)])
    return b"\x1b[%sm" % ";".join(map(str, codes)).encode()


def as_ansi(lines: Iterable[Line], look: Look) -> bytes:
    """Lines as an ANSI file, which scrolls and leaves the colours as it found them."""
    out = [b"\x1b[0m"]  # a board may have left blinking on, which a bold pen does not end
    for drawn in lines:
        pen = None
        for text, style in drawn.spans():
            out += [_pen(pen, style, look.colour), encode(text, look.charset)]
            pen = style
        out.append(b"\x1b[0m\r\n")
    return b"".join(out)
