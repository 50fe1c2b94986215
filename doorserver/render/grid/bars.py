"""The rows above and below a body: the title, the time left, a banner, the note and the keys."""

from collections.abc import Sequence

from doorserver.pages.actions import SEE_INVITATION
from doorserver.pages.keys import Bars, Key, Keys
from doorserver.pages.page import Notices, Page, Typing
from doorserver.render.strips import GAP, Strip, Strips, apart, length, pane_of, strip
from doorserver.render.typing_line import typing_line
from doorserver.term.frame import COLUMNS, ROWS, Canvas, Pane
from doorserver.term.recent import recent
from doorserver.term.style import BLACK, BLUE, CYAN, LIGHT_CYAN, WHITE, YELLOW, Style, on
from doorserver.text import width, wrap

NOTE_ROW = ROWS - 2
_CORNER, _BESIDE_AN_EMPTY_LINE = 14, COLUMNS - 16
_NAME = " Yacht-Zee!  "


class DoesNotFit(Exception):
    """A fault of the screen's: it has more keys, tabs or columns than there is room for."""


def check_fit(end: int, cells: int, what: Sequence[object]) -> None:
    """For things that a caller must be able to see in order to use."""
    if end > cells:
        raise DoesNotFit(f"{end} cells are needed, and there are {cells}, for {what}")


def around(page: Page, *body: Pane) -> tuple[Pane, ...]:
    return title(page.title, page.detail), *body, *words(page, NOTE_ROW), key_bar(page.bars)


def words(page: Page, y: int) -> tuple[Pane, ...]:
    """The note or the status, and any line. If both do not fit the row, the words go above it."""
    note = page.note or page.status
    if not page.typing:
        return (note_line(y, note),)
    return _line_and_note(page.typing, y, note, may_share=not page.status)


@recent(1024)
def _line_and_note(typing: Typing, y: int, note: str, may_share: bool) -> tuple[Pane, ...]:
    row, _ = _line_row(typing)
    if not note or (may_share and length(row) + 2 + width(note) <= COLUMNS):
        return (pane_of(apart(row, strip(YELLOW, note), COLUMNS), y, COLUMNS),)
    return note_line(y - 1, note), pane_of(row, y, COLUMNS)


@recent(1024)
def line_and_keys(typing: Typing, keys: Keys) -> tuple[Pane, tuple[int, int]]:
    """A table has one row for both, in which the keys give way. The cursor's place comes too."""
    row, x = _line_row(typing)
    [bar] = keys.beside_a_line
    crowded = bool(typing.does) or _end(bar, briefly=False) > _BESIDE_AN_EMPTY_LINE
    entries = key_entries(bar, briefly=crowded)
    while entries and length(row) + sum(2 + length(entry) for entry in entries) > COLUMNS:
        del entries[0]
    row = apart(row, sum((strip("  ") + entry for entry in entries), GAP), COLUMNS)
    return pane_of(row, ROWS - 1, COLUMNS), (x, ROWS - 1)


def cursor_on(typing: Typing, y: int) -> tuple[int, int]:
    return _line_row(typing)[1], y


@recent(1024)
def _line_row(typing: Typing) -> tuple[Strip, int]:
    """The line behind the screen's margin, and the cursor's column."""
    row, x = typing_line(typing, COLUMNS - 1)
    return strip(" ") + row, 1 + x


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
    return bar.pane()


@recent(256)
def corner(text: str) -> Pane:
    bar = Canvas(COLUMNS - _CORNER, 0, _CORNER, 1)
    bar.put(0, 0, LIGHT_CYAN | on(BLUE), f"{text} ".rjust(_CORNER))
    return bar.pane()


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
    return canvas.pane()


@recent(256)
def key_bar(bars: Bars, ink: Style = YELLOW) -> Pane:
    """At the foot of the screen. Raises DoesNotFit, and so never leaves a key out."""
    canvas = Canvas(0, ROWS - len(bars), COLUMNS, len(bars))
    for y, row in enumerate(bars):
        briefly = _end(row, briefly=False) > COLUMNS
        check_fit(_end(row, briefly), COLUMNS, [key.label for key in row])
        x = 1
        for key in row:
            label = f" {key.worded(briefly)}"
            x = canvas.put(x, y, ink, key.shown, CYAN, label, click=key.action) + 2
    return canvas.pane()


def key_entries(keys: Sequence[Key], briefly: bool) -> Strips:
    return [
        strip(YELLOW, key.shown, CYAN, f" {key.worded(briefly)}", click=key.action) for key in keys
    ]


def _end(row: Sequence[Key], briefly: bool) -> int:
    return 1 + width("  ".join(f"{key.shown} {key.worded(briefly)}" for key in row))
