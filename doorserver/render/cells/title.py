"""The title screen, the sysop's art, and the pictures on the way in and on the way out."""

from pathlib import Path

from doorserver.model.players import CHARSET_CHOICES, PETSCII
from doorserver.pages.bodies import ArtBody, Passage, PictureBody, TitleBody
from doorserver.render.art import endings, logo, welcome
from doorserver.render.cells import parts
from doorserver.render.cells.boxes import (
    ALL,
    BLANK_ROW,
    NOTHING,
    Want,
    apart,
    column,
    fixed,
    stack,
    text,
    top_of,
)
from doorserver.render.cells.stage import WIDE, has_fine_art, picture
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import COLUMNS, Box, recent
from doorserver.term.style import CYAN, DARK, WHITE, Style, background
from doorserver.text import wrap

_NARROW_FOOT = 6  # rows: the board's name, a note, the prompt and the hints


def title(body: TitleBody, caps: TerminalCaps, height: int) -> Box:
    rows = caps.rows - (3 if caps.columns >= WIDE else _NARROW_FOOT)
    art = _sysops_art(body.art, caps, rows) if body.art else NOTHING
    return _title(body, art if art.height else _logo(caps), caps, height)


@recent(16)
def _title(body: TitleBody, art: Box, caps: TerminalCaps, height: int) -> Box:
    width = min(caps.columns, COLUMNS)
    sections = [
        fixed(Box(0, max(0, caps.rows - 30) // 3), 6),
        top_of(art.centred(width), Want(1, art.height, 1)),
        fixed(NOTHING if caps.columns >= WIDE else _in_the_middle(WHITE, body.board, width), 2),
        fixed(BLANK_ROW, 5),
        parts.scores_and_callers(body.top, body.overview, width, Want(4, ALL)),
        fixed(BLANK_ROW, 5),
        parts.motd(body.motd, width, 3),
    ]
    return Box.of(column(sections, height).centred(caps.columns).lines)  # none of it is clicked


def foot(board: str, offers_charsets: bool, caps: TerminalCaps) -> Box:
    """The board's name where there is room, and hints for a caller who cannot read the screen."""
    name = text(WHITE, f" {board} ") if caps.columns >= WIDE else NOTHING
    if not offers_charsets:
        return apart(name, NOTHING, caps.columns)
    if caps.charset == PETSCII:
        hints = [f"↑ changes to {40 if caps.columns >= WIDE else 80} columns"]
    else:
        charset = CHARSET_CHOICES[caps.choice]
        hints = [
            f"Garbled? Tab changes from {charset}.  Ctrl-R: screen reader ",
            "Garbled? Tab.  Ctrl-R: screen reader ",
        ]
    hint = next((hint for hint in hints if name.width + len(hint) <= caps.columns), hints[-1])
    return apart(name, text(DARK, hint), caps.columns)


def art_alone(body: ArtBody, caps: TerminalCaps) -> Box:
    """The sysop's art by itself, which leaves a row for the time left."""
    return _sysops_art(body.path, caps, caps.rows - 1).centred(caps.columns)


def passage(body: PictureBody, caps: TerminalCaps, height: int) -> Box:
    width = caps.columns
    art = picture(endings.sunset, caps) if body.passage is Passage.LEAVING else _logo(caps)
    words = _in_the_middle(WHITE, body.greeting, width), _in_the_middle(CYAN, body.board, width)
    whole = stack(art.centred(width), BLANK_ROW, *words)
    return whole.sized(width, height, y=max(0, height - whole.height) // 2)


def _logo(caps: TerminalCaps) -> Box:
    if has_fine_art(caps) and caps.columns >= COLUMNS:
        return picture(logo.logo, caps)
    return picture(logo.small_logo, caps._replace(columns=min(caps.columns, COLUMNS)))


def _in_the_middle(style: Style, words: str, width: int) -> Box:
    return stack(*(text(style, row).centred(width) for row in wrap(words, width)))


def _sysops_art(path: Path, caps: TerminalCaps, height: int) -> Box:
    """The top of the art, or all or nothing in a narrow window. A Commodore can show none."""
    lines = () if caps.charset == PETSCII else welcome.art(path)
    if caps.columns < COLUMNS:
        beyond = (
            cells[caps.columns :].strip() or any(map(background, styles[caps.columns :]))
            for cells, styles in lines
        )
        if len(lines) > height or any(beyond):
            return NOTHING
    return picture(welcome.as_seen, lines[:height], caps)
