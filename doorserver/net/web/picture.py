"""A frame as the page is told it: rows of styled spans, and what can be clicked or typed."""

from doorserver.term.charset import characters
from doorserver.term.frame import Frame, Line
from doorserver.term.recent import recent
from doorserver.term.style import BLACK, DARK, GREY, WHITE, Style, background, foreground, on

Message = dict[str, object]


def describe(frame: Frame, colour: bool) -> Message:
    """Rows go by their number. A later region lies over an earlier one."""
    return {
        **{str(y): _spans(line, colour) for y, line in enumerate(frame.lines)},
        "regions": [(*region[:4], bool(region.action)) for region in frame.regions],
        "cursor": frame.cursor,
        "prompted": frame.prompted,
        "secret": frame.secret,
    }


@recent(2048)
def _spans(line: Line, colour: bool) -> tuple[tuple[str, Style], ...]:
    return tuple(
        (characters(cells), style if colour else _grey(style)) for cells, style in line.spans()
    )


def _grey(style: Style) -> Style:
    if background(style):
        return BLACK | on(GREY)
    return WHITE if foreground(style) > DARK else GREY
