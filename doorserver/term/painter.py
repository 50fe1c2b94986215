"""The ANSI bytes that turn one frame into the next."""

from collections.abc import Container, Iterable
from functools import cache, lru_cache

from doorserver.term.charset import Look, encode
from doorserver.term.frame import BLANK, ROWS, TAIL, Frame, Line, Pane, compose
from doorserver.term.style import DARK, GREY, Style, background, foreground

HIDE_CURSOR = b"\x1b[?25l"
SHOW_CURSOR = b"\x1b[?25h"
CLEAR = b"\x1b[2J\x1b[H"
_PARK = b"\x1b[24;1H"  # for terminals that cannot hide their cursor
_ANSI_ORDER = (0, 4, 2, 6, 1, 5, 3, 7)
_WORTH_A_JUMP = 5  # unchanged cells that cost more to write again than to step over

Stroke = tuple[int, int, bytes, Style, bool]  # from, to, text, style, whether it is all spaces


def paint(old: Frame | None, new: Frame, look: Look) -> bytes:
    if old is None or old.name != new.name:
        out = HIDE_CURSOR + _whole(new.panes, look)
        old = None
    else:
        out = _changed(old.panes, new.panes, look)
    was_typing = old is not None and old.cursor is not None
    if new.cursor is None:
        return (HIDE_CURSOR if was_typing else b"") + out + (_PARK if out else b"")
    if out or old is None or old.cursor != new.cursor:
        out += _goto(*new.cursor)
    return out if was_typing else out + SHOW_CURSOR


def _changed(old: tuple[Pane, ...], new: tuple[Pane, ...], look: Look) -> bytes:
    """Pane by pane, if each that changed is where it was and uncovered; otherwise row by row."""
    if len(old) == len(new):
        out = b""
        for place, now in enumerate(new):
            if (was := old[place]) is not now:
                if was.box != now.box or any(map(now.touches, new[place + 1 :])):
                    break
                out += _patch(was, now, look)
        else:
            return out
    spoken = {pane.y for pane in new if pane.spoken}
    return _draw(0, 0, compose(old), compose(new), look, spoken)


@lru_cache(maxsize=32)
def _whole(panes: tuple[Pane, ...], look: Look) -> bytes:
    # Black is set, not assumed: many terminals are white by default.
    return _pen(None, GREY, look.colour) + CLEAR + _draw(0, 0, [BLANK] * ROWS, compose(panes), look)


@lru_cache(maxsize=1024)
def _patch(old: Pane, new: Pane, look: Look) -> bytes:
    return _draw(new.x, new.y, old.lines, new.lines, look, (new.y,) * new.spoken)


def _draw(
    x: int,
    y: int,
    old: Iterable[Line],
    new: Iterable[Line],
    look: Look,
    spoken: Container[int] = (),
) -> bytes:
    out: list[bytes] = []
    pen: Style | None = None
    for row, (was, now) in enumerate(zip(old, new, strict=True), y):
        if was == now:
            continue
        at = None
        for start, end, text, style, blank in _strokes(was, now, look.charset, row in spoken):
            if start != at:
                out.append(_goto(x + start, row) if at is None else b"\x1b[%dC" % (start - at))
            if pen is None or (background(pen) != background(style) if blank else pen != style):
                out.append(_pen(pen, style, look.colour))
                pen = style
            out.append(text)
            # Terminals disagree about some wide characters; what follows must not move.
            at = None if now.cells[end - 1] == TAIL else end
    return b"".join(out)


@lru_cache(maxsize=4096)
def _strokes(old: Line, new: Line, charset: str, spoken: bool) -> tuple[Stroke, ...]:
    cells, styles = new
    dirty = [
        x
        for x, (was, now, before, after) in enumerate(
            zip(old.cells, cells, old.styles, styles, strict=True)
        )
        if was != now or (before != after and (now != " " or background(before ^ after)))
    ]
    if spoken:
        dirty = sorted({*dirty, *(x for x, cell in enumerate(cells) if cell != " ")})
    runs: list[list[int]] = []
    for x in dirty:
        start = x - (cells[x] == TAIL)
        end = x + 1 + (cells[x + 1 : x + 2] == TAIL)
        if runs and start - runs[-1][1] < _WORTH_A_JUMP:
            runs[-1][1] = end
        else:
            runs.append([start, end])
    strokes = []
    for start, end in runs:
        for text, style in Line(cells[start:end], styles[start:end]).spans():
            head, tail, rest = text.rpartition(TAIL)
            for piece in filter(None, (head + tail, rest)):
                after = start + len(piece)
                strokes.append((start, after, encode(piece, charset), style, piece.isspace()))
                start = after
    return tuple(strokes)


def _goto(x: int, y: int) -> bytes:
    return b"\x1b[%d;%dH" % (y + 1, x + 1)


@cache
def _pen(old: Style | None, new: Style, colour: bool) -> bytes:
    """The shortest change of style. Only a reset ends bold on every terminal."""
    if not colour:
        bold = foreground(new) > DARK
        if old is not None and bold == (foreground(old) > DARK):
            return b""
        return b"\x1b[0;1m" if bold else b"\x1b[0m"
    codes = []
    if old is None or (old & 8 and not new & 8):
        codes.append(0)
        old = None
    if new & 8 and not (old or 0) & 8:
        codes.append(1)
    if old is None or (old ^ new) & 7:
        codes.append(30 + _ANSI_ORDER[new & 7])
    if old is None or background(old) != background(new):
        codes.append(40 + _ANSI_ORDER[background(new)])
    return b"\x1b[%sm" % ";".join(map(str, codes)).encode()


def as_ansi(lines: Iterable[Line], look: Look) -> bytes:
    """Lines as an ANSI file, which scrolls and leaves the colours as it found them."""
    out = []
    for drawn in lines:
        pen = None
        for text, style in drawn.spans():
            out += [_pen(pen, style, look.colour), encode(text, look.charset)]
            pen = style
        out.append(b"\x1b[0m\r\n")
    return b"".join(out)
