"""The top row of every screen: a title, a corner for the time left, and banners."""

from doorserver.term.frame import COLUMNS, Canvas, Pane
from doorserver.term.recent import recent
from doorserver.term.style import BLACK, BLUE, CYAN, LIGHT_CYAN, WHITE, YELLOW, on
from doorserver.text import wrap

_CORNER = 14
_NAME_CELLS = 13  # of the game's name, with its margins


@recent(4096)
def title(name: str, detail: str = "") -> Pane:
    bar = Canvas(0, 0, COLUMNS - _CORNER, 1)
    bar.put(
        0,
        0,
        *(YELLOW | on(BLUE), " Yacht-Zee!  ", WHITE | on(BLUE), name),
        *(LIGHT_CYAN | on(BLUE), f"   {detail}"),
        width=bar.width,
    )
    return bar.pane(spoken=True)


@recent(256)
def corner(text: str) -> Pane:
    bar = Canvas(COLUMNS - _CORNER, 0, _CORNER, 1)
    bar.put(0, 0, LIGHT_CYAN | on(BLUE), f"{text} ".rjust(_CORNER))
    return bar.pane(spoken=True)


@recent(64)
def banner(screen: str, text: str, spare_corner: bool, key: str = "") -> Pane:
    """It covers the title of every screen but the lobby, whose name scripts wait for."""
    x = _NAME_CELLS + len("Lobby ") * (screen == "Lobby")
    cells = COLUMNS - x - _CORNER * spare_corner
    lines = wrap(text, cells - 2)
    bar = Canvas(x, 0, cells, len(lines))
    for y, piece in enumerate(lines):
        bar.put(0, y, BLACK | on(CYAN), f" {piece}", width=bar.width)
    return bar.clickable(key).pane()
