"""The rows above and below a body: the title, the time left, a banner, the note and the keys."""

from collections.abc import Sequence

from doorserver.pages.actions import SEE_INVITATION
from doorserver.pages.keys import Key, Keys
from doorserver.pages.page import Notices, Page
from doorserver.term.frame import COLUMNS, ROWS, Canvas, Pane
from doorserver.term.recent import recent
from doorserver.term.style import BLACK, BLUE, CYAN, LIGHT_CYAN, WHITE, YELLOW, Style, on
from doorserver.text import width, wrap

NOTE_ROW = ROWS - 2
_CORNER = 14
_NAME = " Yacht-Zee!  "


class DoesNotFit(Exception):
    """A fault of the screen's: it has more keys, tabs or columns than there is room for."""


def check_fit(end: int, cells: int, what: Sequence[object]) -> None:
    """For things that a caller must be able to see in order to use."""
    if end > cells:
        raise DoesNotFit(f"{end} cells are needed, and there are {cells}, for {what}")


def around(page: Page, *body: Pane) -> tuple[Pane, ...]:
    note = note_line(NOTE_ROW, page.note or page.status)
    return title(page.title, page.detail), *body, note, key_bar(page.keys)


@recent(4096)  # each caller in the lobby has their own
def title(name: str, detail: str) -> Pane:
    bar = Canvas(0, 0, COLUMNS - _CORNER, 1)
    bar.put(
        0,
        0,
        *(YELLOW | on(BLUE), _NAME, WHITE | on(BLUE), name),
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
def banner(notices: Notices, spared: str) -> Pane:
    """It covers the title bar but for the game's name, the title `spared` and any time left."""
    x = len(f"{_NAME}{spared} ") if spared else len(_NAME)
    cells = COLUMNS - x - (_CORNER if notices.time_left else 0)
    lines = wrap(notices.banner, cells - 2)
    bar = Canvas(x, 0, cells, len(lines))
    for y, piece in enumerate(lines):
        bar.put(0, y, BLACK | on(CYAN), f" {piece}", width=bar.width)
    return bar.clickable(SEE_INVITATION if notices.banner_invites else None).pane()


@recent(256)
def note_line(y: int, note: str) -> Pane:
    canvas = Canvas(0, y, COLUMNS, 1)
    canvas.put(1, 0, YELLOW, note)
    return canvas.pane(spoken=True)


@recent(256)
def key_bar(keys: Keys, ink: Style = YELLOW) -> Pane:
    """At the foot of the screen. Raises DoesNotFit, and so never leaves a key out."""
    bar = Canvas(0, ROWS - len(keys.bars), COLUMNS, len(keys.bars))
    for y, row in enumerate(keys.bars):
        labels = [key.label for key in row]
        if _end(row, labels) > COLUMNS:
            labels = [key.brief or key.label for key in row]
        check_fit(_end(row, labels), COLUMNS, labels)
        x = 1
        for key, label in zip(row, labels, strict=True):
            x = bar.put(x, y, ink, key.shown, CYAN, f" {label}", click=key.action) + _gap(label)
    return bar.pane()


def _end(row: Sequence[Key], labels: Sequence[str]) -> int:
    words = sum(width(f"{key.shown} {label}") for key, label in zip(row, labels, strict=True))
    return 1 + words + sum(map(_gap, labels[:-1]))


def _gap(label: str) -> int:
    """A label that ends in a comma runs on into the next."""
    return 1 if label.endswith(",") else 2
