"""The title screen, and the sysop's art where it fits."""

from pathlib import Path

from doorserver.model.charsets import CHOICES, PETSCII
from doorserver.pages.bodies import TitleBody
from doorserver.pages.pictures import PictureBody
from doorserver.render.art import welcome
from doorserver.render.grid.pictures import logo_that_fits, picture
from doorserver.render.narrow import parts
from doorserver.render.strips import GAP, Strips, apart, centred, side_by_side, strip, wrapped
from doorserver.term.frame import compose
from doorserver.term.look import Look
from doorserver.term.style import DARK, WHITE, background

_FOOT_ROWS = 6  # the board's name, a note, the prompt and the hints


def title(body: TitleBody, look: Look, height: int) -> Strips:
    cells = look.columns
    art = sysops_art(body.art, look, look.rows - _FOOT_ROWS) if body.art else []
    art = art or parts.picture(logo_that_fits(look))
    name = centred(wrapped(WHITE, body.board, cells=cells), cells)[:2]
    rows = [*art, *name][:height]
    motd = parts.motd(body.motd, cells, height - len(rows))
    room, half = min(height - len(rows) - len(motd), body.top.places + 1), cells // 2 + 1
    if room > 1:
        top = parts.top_scores(body.top, half - 1, room)
        rows += side_by_side(top, half, parts.online(body.overview, cells - half, room))
    return [*rows, GAP, *motd] if len(rows) + len(motd) < height else rows + motd


def hints(body: TitleBody, look: Look) -> Strips:
    """For a caller who cannot read this screen."""
    if not body.offers_charsets or look.charset == PETSCII:
        return []
    charset = CHOICES[look.choice]
    garbled, speech = f"Garbled? Tab (now {charset})", "Ctrl-R: lines"
    if look.columns >= parts.TWO_COLUMNS:
        garbled, speech = f"Garbled? Tab changes from {charset}", "Ctrl-R: lines, for speech"
    return [apart(strip(DARK, garbled), strip(DARK, speech), look.columns)]


def sysops_art(path: Path, look: Look, height: int) -> Strips:
    """Nothing, unless all of it can be shown. A Commodore has neither its shapes nor its papers."""
    art = welcome.art(path, height + 1)
    if not art or len(art.lines) > height or look.charset == PETSCII:
        return []
    for cells, styles in art.lines:
        if cells[look.columns :].strip() or any(map(background, styles[look.columns :])):
            return []
    return parts.picture(welcome.as_seen(art.lines, look))


def picture_rows(body: PictureBody, look: Look) -> Strips:
    art, words = picture(body, look)
    return parts.picture(compose((art, words))[: words.y + len(words.lines)])
