"""The lobby: the harbour, what is going on, and a menu that stays where it is."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from doorserver.model.charsets import CP437
from doorserver.model.messages import Remark
from doorserver.model.rows import Overview
from doorserver.pages.bodies import TopScores
from doorserver.pages.keys import Keys
from doorserver.pages.lobby import NUMBERED_GAMES, NUMBERED_TABLES, LobbyBody, Logbook, MenuItem
from doorserver.pages.page import Page
from doorserver.render.grid import bars
from doorserver.render.grid import lobby_sections as sections
from doorserver.render.grid.lobby_plan import ROWS, SCENES, Heights, crowded, shared_out
from doorserver.render.grid.parts import motd_pane, talk_rows
from doorserver.term.frame import COLUMNS, Canvas, Frame, Pane
from doorserver.term.look import Look
from doorserver.term.painter import paint
from doorserver.term.recent import recent
from doorserver.term.style import BLUE, GREEN, GREY, LIGHT_CYAN, WHITE, YELLOW, on
from doorserver.text import wrap

_NOTE_ROW = 1 + ROWS
# Of the 3,000 that a lobby may take, what the bars, the menu, a note and a banner leave.
_COMMON_BYTES = 2300
_OWN_ROW_BYTES = 80


class _Common(NamedTuple):
    """All that callers share if they have as many games and as much news as each other."""

    panes: tuple[Pane, ...]
    games: tuple[int, int]  # the first row of their own games, and the height
    news: tuple[int, int]


def panes(page: Page, body: LobbyBody, look: Look) -> tuple[Pane, ...]:
    common = _common_to(body, look)
    drawn = [bars.title(page.title, page.detail), *common.panes]
    if body.games:
        drawn.append(sections.games(*common.games, body.games))
    if body.news:
        drawn.append(sections.news(*common.news, sections.news_rows(body.news)))
    note = bars.note_line(_NOTE_ROW, page.note)
    return (*drawn, _menu(body.menu, look.colour), note, _other_keys(page.keys))


def news_shown(body: LobbyBody, look: Look) -> Iterator[int]:
    room = _common_to(body, look).news[1] - 1
    for headline in body.news:
        room -= len(wrap(headline.text, sections.LEFT - 1))
        if room >= 0:
            yield headline.item


def _common_to(body: LobbyBody, look: Look) -> _Common:
    games = min(len(body.games), NUMBERED_GAMES)
    news = min(len(sections.news_rows(body.news)), ROWS) if body.news else 0
    return _common(
        body.motd, body.overview, body.wall, body.top, body.log, games, news, look.painted
    )


@recent(64)
def _common(
    motd: str,
    overview: Overview,
    wall: tuple[Remark, ...],
    top: TopScores,
    book: Logbook,
    games: int,
    news: int,
    painted: bool,
) -> _Common:
    cells = sections.LEFT - 1
    wanted = Heights(
        motd=len(motd_pane(1, motd).lines) if motd else 0,
        games=1 + games if games else 0,
        tables=1 + max(1, len(overview.tables[:NUMBERED_TABLES])),
        news=1 + news if news else 0,
        log=1 + len(sections.log_rows(book, cells, ROWS)),
        talk=1 + max(1, len(talk_rows(wall, cells, ROWS))),
        top=1 + (len(top.entries) or len(sections.NO_SCORES)),
    )
    least_log = 1 + len(sections.log_rows(book, cells, 1))
    boats, own = min(overview.online_count, sections.MOST_BOATS), wanted.games + wanted.news

    def below(scene: int, given: Heights) -> _Common:
        drawn = [sections.scene(scene, boats, painted)] if scene else []
        if motd:
            drawn.append(motd_pane(1 + scene, motd))
        games_y = 1 + scene + given.motd
        tables_y = games_y + given.games
        news_y = tables_y + given.tables
        log_y = news_y + given.news
        listed, count = overview.tables, overview.table_count
        drawn.append(sections.tables(tables_y, given.tables, listed, count, games))
        if given.log:
            drawn.append(sections.log(0, log_y, given.log, book))
        drawn.append(sections.talk(log_y + given.log, given.talk, wall))
        drawn += _right(games_y, given, top, overview, book)
        return _Common(tuple(drawn), (games_y, given.games), (news_y, given.news))

    for scene in SCENES:
        if given := shared_out(wanted, least_log, scene):
            common = below(scene, given)
            if not scene or sum(map(_bytes, common.panes)) + own * _OWN_ROW_BYTES <= _COMMON_BYTES:
                return common
    return below(0, crowded(wanted))


@recent(64)
def _bytes(pane: Pane) -> int:
    return len(paint(Frame("", ()), Frame("", (pane,)), Look.of(CP437)))


def _right(y: int, given: Heights, top: TopScores, overview: Overview, book: Logbook) -> list[Pane]:
    room = _NOTE_ROW - y
    log = 0 if given.log else 1 + len(sections.log_rows(book, sections.RIGHT - 1, 3))
    has_gap = room - given.top - log > min(len(overview.online), 3) + 1
    scores = min(given.top + has_gap, room - log - 2)
    drawn = [sections.top(y, scores, top)]
    if log:
        drawn.append(sections.log(sections.RIGHT_X, y + scores, log, book))
    return [*drawn, sections.online(y + scores + log, room - scores - log, overview)]


@recent(256)
def _menu(menu: Sequence[MenuItem], colour: bool) -> Pane:
    """A tile for each. Without colour, an edge marks where it begins."""
    tiles = Canvas(0, _NOTE_ROW + 1, COLUMNS, 2)
    step = (COLUMNS + 1) // len(menu)
    for place, (key, state, inviting, _) in enumerate(menu):
        x, paper, edge = place * step, on(GREEN if inviting else BLUE), " " if colour else "│"
        cells = COLUMNS - x if place == len(menu) - 1 else step - 1
        label = (YELLOW | paper, edge, key.shown, WHITE | paper, f" {key.label}")
        tiles.put(x, 0, *label, width=cells, click=key.action)
        ink = YELLOW if inviting else LIGHT_CYAN
        tiles.put(x, 1, ink | paper, edge, state, width=cells, click=key.action)
    return tiles.pane()


@recent(4)
def _other_keys(keys: Keys) -> Pane:
    return bars.key_bar(evolve(keys, bars=keys.bars[1:]), GREY)
