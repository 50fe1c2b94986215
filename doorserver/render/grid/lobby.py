"""The lobby. Each section is cached, so a crowd shares one drawing of it."""

from collections.abc import Iterator, Sequence

from doorserver.model.messages import Remark
from doorserver.model.rows import OpenTable, Overview
from doorserver.names import column
from doorserver.pages.actions import LEADERS, PLAY, SOLO_GAME, WHO, Open
from doorserver.pages.bodies import TopScores
from doorserver.pages.columns import TEXT, WANTS
from doorserver.pages.lists import Row
from doorserver.pages.lobby import NUMBERED_GAMES, NUMBERED_TABLES, Headline, LobbyBody, OwnGame
from doorserver.pages.page import Page
from doorserver.render.grid import bars
from doorserver.render.grid.columns import cells, names_in
from doorserver.render.grid.parts import Parts, heading, motd_pane, talk_rows, top_rows
from doorserver.term.frame import COLUMNS, Canvas, Pane
from doorserver.term.recent import recent
from doorserver.term.style import BLUE, CYAN, GREY, LIGHT_GREEN, WHITE, YELLOW
from doorserver.text import wrap

_LEFT, _RIGHT_X, _BOTTOM = 51, 52, 21
_NEWS_ROWS = 6
_TALK_ROWS = 3  # that news leaves, with their heading


def panes(page: Page, body: LobbyBody) -> tuple[Pane, ...]:
    drawn = _above_the_news(page, body)
    top = _below(drawn[: 2 if body.motd else 1])
    if body.news and (room := _news_rows(drawn)) > 0:
        drawn.append(_news(_below(drawn), body.news, room))
    drawn.append(_talk(_below(drawn), body.wall))
    drawn.append(_top(top, body.top))
    drawn.append(_online(_below(drawn), body.overview))
    return (*drawn, _rule(page.note), bars.key_bar(page.keys))


def news_shown(page: Page, body: LobbyBody) -> Iterator[int]:
    room = _news_rows(_above_the_news(page, body))
    for headline in body.news:
        room -= len(wrap(headline.text, _LEFT - 1))
        if room >= 0:
            yield headline.item


def _above_the_news(page: Page, body: LobbyBody) -> list[Pane]:
    drawn = [bars.title(page.title, page.detail)]
    if body.motd:
        drawn.append(motd_pane(1, body.motd))
    if body.games:
        drawn.append(_games(_below(drawn), body.games))
    drawn.append(_tables(_below(drawn), body.overview, len(body.games[:NUMBERED_GAMES])))
    return drawn


def _news_rows(above: Sequence[Pane]) -> int:
    return min(_NEWS_ROWS, _BOTTOM - _TALK_ROWS - _below(above) - 1)


def _below(panes: Sequence[Pane]) -> int:
    return panes[-1].y + len(panes[-1].lines)


def _numbered(y: int, title: str, rows: Sequence[Parts], first: int, least: int = 0) -> Canvas:
    """A short section has an empty row below it."""
    section = Canvas(0, y, _LEFT, max(least, len(rows)) + (2 if len(rows) < 4 else 1))
    section.put(0, 0, *heading(title, _LEFT))
    for place, row in enumerate(rows, first):
        parts = (YELLOW, f"{place + 1} ", *row)
        section.put(1, place - first + 1, *parts, width=_LEFT - 1, click=Open(place))
    return section


@recent(16)
def _tables(y: int, overview: Overview, first: int) -> Pane:
    rows = [_table_row(table) for table in overview.tables[:NUMBERED_TABLES]]
    count = overview.table_count
    title = f"Tables: {count}, all under W" if count > len(rows) else "Tables"
    section = _numbered(y, title, rows, first, least=2)
    if not rows:
        section.put(1, 1, GREY, "Press ", YELLOW, "P", GREY, " to play another caller,", click=PLAY)
        section.put(
            1, 2, GREY, "or ", YELLOW, "S", GREY, " to play solo right now.", click=SOLO_GAME
        )
    return section.pane()


def _table_row(table: OpenTable) -> Parts:
    """Nobody takes a seat without having seen its terms, so the names give way to them."""
    rules = table.terms.rules.id
    if not table.waiting:
        return WHITE, names_in(table.names, 17), CYAN, f" {rules:9}", GREY, table.progress
    terms = f" {rules} {table.terms.in_brief} "
    cells = _LEFT - 3 - len(terms + table.progress)
    return WHITE, names_in(table.names, cells), CYAN, terms, LIGHT_GREEN, table.progress


@recent(1024)
def _games(y: int, games: tuple[OwnGame, ...]) -> Pane:
    rows = [cells((TEXT, WANTS), Row((it.about, it.wants))) for it in games[:NUMBERED_GAMES]]
    title = f"Your games: {len(games)}, all under G" if len(games) > len(rows) else "Your games"
    return _numbered(y, title, rows, 0).pane()


@recent(1024)
def _news(y: int, news: tuple[Headline, ...], most: int) -> Pane:
    rows = [(row, action) for text, action, _ in news for row in wrap(text, _LEFT - 1)]
    section = Canvas(0, y, _LEFT, min(len(rows) + 2, most + 1))
    title = "Since your last call, more under W" if len(rows) > most else "Since your last call"
    section.put(0, 0, *heading(title, _LEFT))
    for place, (row, action) in enumerate(rows, 1):
        section.put(1, place, LIGHT_GREEN if action else GREY, row, click=action)
    return section.pane()


@recent(64)
def _talk(y: int, wall: tuple[Remark, ...]) -> Pane:
    section = Canvas(0, y, _LEFT, max(1, _BOTTOM - y))
    section.put(0, 0, *heading("Talk", _LEFT))
    return section.rows(1, 1, talk_rows(wall, _LEFT - 1, section.height - 1)).pane()


@recent(16)
def _top(y: int, top: TopScores) -> Pane:
    section = Canvas(_RIGHT_X, y, COLUMNS - _RIGHT_X, top.places + 2)
    return section.rows(0, 0, top_rows(top, section.width)).clickable(LEADERS).pane()


@recent(8)
def _online(y: int, overview: Overview) -> Pane:
    section = Canvas(_RIGHT_X, y, COLUMNS - _RIGHT_X, _BOTTOM - y)
    section.put(0, 0, *heading(f"Online: {overview.online_count}", section.width))
    rows = ((GREY, column(name, 17), CYAN, f" {doing}") for name, doing in overview.online)
    return section.rows(1, 1, rows).clickable(WHO).pane()


@recent(64)
def _rule(note: str) -> Pane:
    rule = Canvas(0, _BOTTOM, COLUMNS, 1)
    rule.put(0, 0, BLUE, "─" * COLUMNS)
    if note:
        rule.put(0, 0, YELLOW, f" {wrap(note, COLUMNS - 1)[0]} ")
    return rule.pane(spoken=bool(note))
