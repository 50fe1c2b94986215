"""A frame as the page is told it: rows of styled spans, and what can be clicked or typed."""

from doorserver.pages.actions import Action, Answer
from doorserver.term.charset import characters
from doorserver.term.frame import COLUMNS, ROWS, Frame, Line, Rectangle, Region
from doorserver.term.recent import recent
from doorserver.term.style import BLACK, GREY, WHITE, Style, background, foreground, on

Message = dict[str, object]


def describe(frame: Frame, colour: bool) -> Message:
    """Rows go by their number. The buttons and the status are what a phone shows larger."""
    lines, targets = frame.lines, _targets(frame)
    popup = _popup(frame)
    buttons = _buttons([it for it in targets if not popup or _covers(popup, it)] or targets)
    return {
        **{str(y): _spans(line, colour) for y, line in enumerate(lines)},
        "targets": [region[:4] for region in targets],
        "buttons": [targets.index(region) for region in buttons],
        "skip": next((it[:4] for it in targets if it.action == Answer("")), None),
        "cursor": frame.cursor,
        "secret": frame.secret,
        "status": _question(popup, buttons) if popup else _status(frame, targets),
    }


@recent(2048)
def _spans(line: Line, colour: bool) -> tuple[tuple[str, Style], ...]:
    return tuple(
        (characters(cells), style if colour else _grey(style)) for cells, style in line.spans()
    )


def _grey(style: Style) -> Style:
    return BLACK | on(GREY) if background(style) else WHITE if foreground(style) > 8 else GREY


def _targets(frame: Frame) -> list[Region]:
    """The regions whose middle no later one covers. A button clicks there."""
    regions = list(frame.regions)
    return [
        it
        for place, it in enumerate(regions)
        if it.action and not any(_covers(above, it) for above in regions[place + 1 :])
    ]


def _covers(above: Region, below: Region) -> bool:
    x, y = below.x + below.width // 2, below.y + below.height // 2
    return 0 <= y - above.y < above.height and 0 <= x - above.x < above.width


def _popup(frame: Frame) -> Region | None:
    """`Frame.under` lays a region with no action below one, and below a banner on the top row."""
    shields = [it for it in frame.regions if not it.action and it.y and it.height > 2]
    return shields[-1] if shields else None


def _buttons(targets: list[Region]) -> list[Region]:
    """One for each action, the key bar's first."""
    chosen: dict[Action | None, Region] = {}
    for region in sorted(targets, key=lambda it: it.y < ROWS - 2):
        chosen.setdefault(region.action, region)
    return list(chosen.values())


def _question(popup: Region, buttons: list[Region]) -> Rectangle:
    """What a pop-up says above its last button's row."""
    last = max((it.y + it.height - 1 for it in buttons), default=popup.y + popup.height)
    return popup.x, popup.y + 1, popup.width, min(popup.height, last - popup.y) - 1


def _status(frame: Frame, targets: list[Region]) -> Rectangle | None:
    """The row just above the key bar or the prompt."""
    taken = {region.y for region in targets} | {frame.cursor[1] if frame.cursor else None}
    return next(((0, y, COLUMNS, 1) for y in (ROWS - 2, ROWS - 3) if y not in taken), None)
