"""What may be sent to a terminal, and whether it drew what was meant."""

import re

from doorserver.model.players import UTF8
from doorserver.term.charset import encode
from doorserver.term.frame import TAIL
from doorserver.term.style import DARK, background, foreground

_SGR = rb"(?:[01]|[34][0-7])"
_SAFE = re.compile(
    rb"\x1b\[(?:\d+;\d+H|\d*[A-D]|K|2J\x1b\[H|6n|\?(?:25|1000|1006|1049|2004)[hl]|%s(?:;%s)*m)|\r\n|\a"
    % (_SGR, _SGR)
)
_COLOURS = ("black", "blue", "green", "cyan", "red", "magenta", "brown", "white")


def unsafe(data):
    """Each control code, with what follows it, that some terminal or telnet would take amiss."""
    return re.findall(rb"[\x00-\x1f\x7f\xff].{0,8}", _SAFE.sub(b"", bytes(data)), re.DOTALL)


def modes_left_on(data):
    """The private modes that differ from a fresh terminal's."""
    last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", bytes(data)))
    return {int(mode) for mode, state in last.items() if (state == b"h") != (mode == b"25")}


def assert_shows(screen, frame, caps):
    """Every cell has the frame's character and colours, and nothing lies beyond them."""
    for y, line in enumerate(frame.box.lines):
        cells = line.cells
        if caps.charset != UTF8:
            cells = encode(cells, caps.charset).decode(caps.charset)
        assert screen.cells(y) == [cell.strip(TAIL) for cell in cells.ljust(screen.columns)], y
        for x, (cell, style) in enumerate(zip(cells, line.styles, strict=True)):
            drawn, ink = screen.buffer[y][x], foreground(style)
            if not caps.colour:
                assert (drawn.fg, drawn.bg) == ("default", "default")
                assert cell == " " or drawn.bold == (ink > DARK), (x, y)
                continue
            assert drawn.bg.replace("default", "black") == _COLOURS[background(style)], (x, y)
            if cell != " ":
                assert (drawn.fg, drawn.bold) == (_COLOURS[ink & 7], ink >= DARK), (x, y)
