"""The lobby: the harbour, what is going on, and a menu that stays where it is."""

from collections.abc import Iterator, Sequence

from doorserver.pages.lobby import NUMBERED_GAMES, LobbyBody, MenuItem
from doorserver.pages.page import Page
from doorserver.render.grid import bars
from doorserver.render.grid import lobby_sections as sections
from doorserver.render.grid.lobby_common import NOTE_ROW, CommonPanes, common_panes
from doorserver.render.grid.lobby_plan import BODY_ROWS
from doorserver.term.frame import COLUMNS, Canvas, Pane
from doorserver.term.look import Look
from doorserver.term.recent import recent
from doorserver.term.style import BLUE, GREEN, GREY, LIGHT_CYAN, WHITE, YELLOW, on
from doorserver.text import wrap


def panes(page: Page, body: LobbyBody, look: Look) -> tuple[Pane, ...]:
    common = _common_to(body, look)
    drawn = [bars.title(page.title, page.detail), *common.panes]
    if body.games:
        drawn.append(sections.games(*common.games, body.games))
    if body.news:
        drawn.append(sections.news(*common.news, body.news_heading, sections.news_rows(body.news)))
    keys = bars.key_bar(page.bars[1:], GREY)
    return (*drawn, _menu(body.menu, look.colour), *bars.words(page, NOTE_ROW), keys)


def news_shown(body: LobbyBody, look: Look) -> Iterator[int]:
    room = _common_to(body, look).news[1] - 1
    for headline in body.news:
        room -= len(wrap(headline.text, sections.LEFT - 1))
        if room >= 0:
            yield headline.item


def _common_to(body: LobbyBody, look: Look) -> CommonPanes:
    games = min(len(body.games), NUMBERED_GAMES)
    news = min(len(sections.news_rows(body.news)), BODY_ROWS) if body.news else 0
    return common_panes(
        body.motd, body.overview, body.wall, body.top, body.log, games, news, look.painted
    )


@recent(64)
def _menu(menu: Sequence[MenuItem], colour: bool) -> Pane:
    """A tile for each. Without colour, an edge marks where it begins."""
    tiles = Canvas(0, NOTE_ROW + 1, COLUMNS, 2)
    step = (COLUMNS + 1) // len(menu)
    for place, (key, state, inviting, _) in enumerate(menu):
        x, paper, edge = place * step, on(GREEN if inviting else BLUE), " " if colour else "│"
        cells = COLUMNS - x if place == len(menu) - 1 else step - 1
        label = (YELLOW | paper, edge, key.shown, WHITE | paper, f" {key.label}")
        tiles.put(x, 0, *label, width=cells, click=key.action)
        ink = YELLOW if inviting else LIGHT_CYAN
        tiles.put(x, 1, ink | paper, edge, state, width=cells, click=key.action)
    return tiles.pane()
