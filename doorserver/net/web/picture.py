"""A frame as the page is told it: rows of styled spans, and what can be clicked or typed."""

import json

from doorserver.term.charset import characters
from doorserver.term.frame import Frame, Line
from doorserver.term.recent import recent
from doorserver.term.style import BLACK, DARK, GREY, WHITE, Style, background, foreground, on
from doorserver.term.terminal import Document


def describe(frame: Frame, colour: bool) -> Document:
    """Rows go by their number. A later region lies over an earlier one."""
    parts = {
        **{str(y): _spans(line, colour) for y, line in enumerate(frame.box.lines)},
        "regions": json.dumps([(*region[:4], True) for region in frame.regions]),
        "cursor": json.dumps(frame.cursor),
        "prompted": json.dumps(frame.prompted),
        "secret": json.dumps(frame.secret),
    }
    return Document(parts, {})


@recent(2048)
def _spans(line: Line, colour: bool) -> str:
    spans = [(characters(cells), it if colour else _grey(it)) for cells, it in line.spans()]
    return json.dumps(spans, ensure_ascii=False)


def _grey(style: Style) -> Style:
    if background(style):
        return BLACK | on(GREY)
    return WHITE if foreground(style) > DARK else GREY
