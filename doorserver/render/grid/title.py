"""The title screen, and the sysop's art by itself."""

from doorserver.model.charsets import CHOICES
from doorserver.model.rows import Overview
from doorserver.pages.bodies import ArtBody, TitleBody, TopScores
from doorserver.pages.page import Page
from doorserver.render import phrases
from doorserver.render.art import logo, welcome
from doorserver.render.grid.bars import note_line
from doorserver.render.grid.parts import heading, motd_pane, online_rows, top_rows
from doorserver.term.frame import COLUMNS, Canvas, Pane, overlap
from doorserver.term.look import Look
from doorserver.term.recent import recent
from doorserver.term.style import DARK, WHITE
from doorserver.text import width, wrap

PROMPT_ROW = 22
_LIST_ROWS = 5


def panes(page: Page, body: TitleBody, look: Look) -> tuple[Pane, ...]:
    picture = (body.art and welcome.art(body.art, welcome.TITLE_ROWS)) or logo.logo(look)
    below = (_lists(body.top, body.overview), motd_pane(logo.HEIGHT + _LIST_ROWS + 2, body.motd))
    notes = wrap(page.note, COLUMNS - 1)
    return (
        picture,
        *(pane for pane in below if not overlap(pane.box, picture.box)),
        *(note_line(y, row) for y, row in enumerate(notes, PROMPT_ROW - len(notes))),
        _foot(body.board, CHOICES[look.choice] if body.offers_charsets else ""),
    )


def art_alone(body: ArtBody, look: Look) -> tuple[Pane, ...]:
    """Below the row that a banner or the time left would take."""
    art = welcome.art(body.path, welcome.GLIMPSE_ROWS)
    return (Pane(0, 1, welcome.as_seen(art.lines, look) if art else ()),)


@recent(8)
def _lists(top: TopScores, overview: Overview) -> Pane:
    lists = Canvas(0, logo.HEIGHT + 1, COLUMNS, _LIST_ROWS + 1)
    cells = 38 if top.places <= _LIST_ROWS else 25
    title, *rows = top_rows(top, cells)[: 1 + len(top.entries)]
    rows = rows or [(DARK, f" {phrases.NO_SCORES}")]
    left = cells + 2 if top.places <= _LIST_ROWS else 2 * cells + 3
    lists.put(0, 0, *heading("", left - 2))
    lists.rows(0, 0, [title, *rows[:_LIST_ROWS]]).rows(cells + 1, 1, rows[_LIST_ROWS:])
    lists.put(left, 0, *heading(phrases.online_heading(overview), COLUMNS - left))
    who = online_rows(overview, COLUMNS - left - 10)
    return lists.rows(left + 1, 1, who or [(DARK, phrases.NOBODY_ON)]).pane()


@recent(8)
def _foot(board: str, charset: str) -> Pane:
    foot = Canvas(0, PROMPT_ROW + 1, COLUMNS, 1)
    foot.put(1, 0, WHITE, board)
    if charset:
        hints = f" Garbled? Tab changes from {charset}.  Ctrl-R: screen reader "
        if 1 + width(board + hints) > COLUMNS:
            hints = " Garbled? Tab.  Ctrl-R: screen reader "
        foot.right(0, DARK, hints)
    return foot.pane()
