"""The pictures on the way in and on the way out, in the middle of a window of any size."""

from doorserver.pages.pictures import Passage, PictureBody
from doorserver.render.art.logo import logo
from doorserver.render.art.small_logo import small_logo
from doorserver.render.art.sunset import sunset
from doorserver.term.frame import COLUMNS, Canvas, Line, Pane
from doorserver.term.look import Look
from doorserver.term.style import CYAN, WHITE
from doorserver.text import wrap

_WORD_ROWS = 4


def logo_that_fits(look: Look) -> tuple[Line, ...]:
    return (logo(look) if look.columns == COLUMNS else small_logo(look)).lines


def picture(body: PictureBody, look: Look) -> tuple[Pane, Pane]:
    lines = sunset(look) if body.passage is Passage.LEAVING else logo_that_fits(look)
    top = (look.rows - len(lines) - _WORD_ROWS) // 2
    words = Canvas(0, top + len(lines) + 1, look.columns, _WORD_ROWS)
    rows = [(WHITE, it) for it in wrap(body.greeting, look.columns)]
    rows += [(CYAN, it) for it in wrap(body.board, look.columns)]
    for y, row in enumerate(rows):
        words.centre(y, *row)
    return Pane(0, top, lines), words.pane()
