"""The title screen, the sysop's art, and the pictures on the way in and on the way out."""

from pathlib import Path

from doorserver.model.charsets import CHOICES, PETSCII
from doorserver.pages.bodies import ArtBody, Passage, PictureBody, TitleBody
from doorserver.render.art import logo, sunset, welcome
from doorserver.render.cells import parts
from doorserver.render.cells.boxes import BLANK_ROW, NOTHING, apart, stack, text
from doorserver.render.cells.sections import ALL, Want, column, fixed, top_of
from doorserver.render.cells.stage import WIDE, has_fine_art, picture
from doorserver.term.frame import COLUMNS, Box
from doorserver.term.look import Look
from doorserver.term.recent import recent
from doorserver.term.style import CYAN, DARK, WHITE, Style, background
from doorserver.text import wrap

_NARROW_FOOT = 6  # rows: the board's name, a note, the prompt and the hints


def title(body: TitleBody, look: Look, height: int) -> Box:
    rows = look.rows - (3 if look.columns >= WIDE else _NARROW_FOOT)
    art = _sysops_art(body.art, look, rows) if body.art else NOTHING
    return _title(body, art if art.height else _logo(look), look, height)


@recent(16)
def _title(body: TitleBody, art: Box, look: Look, height: int) -> Box:
    width = min(look.columns, COLUMNS)
    sections = [
        fixed(Box(0, max(0, look.rows - 30) // 3), 6),
        top_of(art.centred(width), Want(1, art.height, 1)),
        fixed(NOTHING if look.columns >= WIDE else _in_the_middle(WHITE, body.board, width), 2),
        fixed(BLANK_ROW, 5),
        parts.scores_and_callers(body.top, body.overview, width, Want(4, ALL)),
        fixed(BLANK_ROW, 5),
        parts.motd(body.motd, width, 3),
    ]
    return Box.of(column(sections, height).centred(look.columns).lines)  # none of it is clicked


def foot(board: str, offers_charsets: bool, look: Look) -> Box:
    """The board's name where there is room, and hints for a caller who cannot read the screen."""
    name = text(WHITE, f" {board} ") if look.columns >= WIDE else NOTHING
    if not offers_charsets:
        return apart(name, NOTHING, look.columns)
    if look.charset == PETSCII:
        hints = [f"↑ changes to {40 if look.columns >= WIDE else 80} columns"]
    else:
        charset = CHOICES[look.choice]
        hints = [
            f"Garbled? Tab changes from {charset}.  Ctrl-R: screen reader ",
            "Garbled? Tab.  Ctrl-R: screen reader ",
        ]
    hint = next((it for it in hints if name.width + len(it) <= look.columns), hints[-1])
    return apart(name, text(DARK, hint), look.columns)


def art_alone(body: ArtBody, look: Look) -> Box:
    """It leaves a row for the time left."""
    art = _sysops_art(body.path, look, look.rows - 1)
    return art.centred(look.columns)


def passage(body: PictureBody, look: Look, height: int) -> Box:
    width = look.columns
    art = picture(sunset.sunset, look) if body.passage is Passage.LEAVING else _logo(look)
    words = _in_the_middle(WHITE, body.greeting, width), _in_the_middle(CYAN, body.board, width)
    whole = stack(art.centred(width), BLANK_ROW, *words)
    return whole.sized(width, height, y=max(0, height - whole.height) // 2)


def _logo(look: Look) -> Box:
    if has_fine_art(look) and look.columns >= COLUMNS:
        return picture(logo.logo, look)
    return picture(logo.small_logo, look._replace(columns=min(look.columns, COLUMNS)))


def _in_the_middle(style: Style, words: str, width: int) -> Box:
    return stack(*(text(style, row).centred(width) for row in wrap(words, width)))


def _sysops_art(path: Path, look: Look, height: int) -> Box:
    """Its top; but in a narrow window, all or nothing. A Commodore lacks its shapes and papers."""
    lines = () if look.charset == PETSCII else welcome.art(path)
    if look.columns < COLUMNS:
        beyond = (
            cells[look.columns :].strip() or any(map(background, styles[look.columns :]))
            for cells, styles in lines
        )
        if len(lines) > height or any(beyond):
            return NOTHING
    return picture(welcome.as_seen, lines[:height], look)
