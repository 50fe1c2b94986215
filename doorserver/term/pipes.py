"""Pipe codes, such as |14 for yellow. Only ever applied to the sysop's own text."""

import re

from doorserver.term.frame import TAIL, Line, Part, line
from doorserver.term.style import GREY, background, foreground, on

_CODE = re.compile(r"\|([01][0-9]|2[0-3])")


def coloured(text: str, width: int) -> list[Line]:
    """The text in its colours, broken at new lines and at spaces to fit `width`."""
    lines, style = [], GREY
    for paragraph in text.splitlines():
        parts: list[Part] = [style]
        for place, piece in enumerate(_CODE.split(paragraph)):
            if place % 2:
                code = int(piece)
                style = code | on(background(style)) if code < 16 else foreground(style) | on(code)
            parts.append(style if place % 2 else piece)
        cells, styles = line(*parts)
        while len(cells) > width:
            space = cells.rfind(" ", 1, width + 1)
            end = space if space > 0 else width - (cells[width] == TAIL)
            lines.append(Line(cells[:end], styles[:end]))
            cells, styles = cells[end + (space > 0) :], styles[end + (space > 0) :]
        lines.append(Line(cells, styles))
    return lines
