"""The lobby's sections. Each is cached, so a crowd shares one drawing of it."""

from collections.abc import Sequence

from doorserver.model.logbook import Logbook
from doorserver.model.messages import Remark
from doorserver.model.rows import OpenTable, Overview
from doorserver.pages.actions import LEADERS, PLAY, SOLO_GAME, WHO, Action, Open
from doorserver.pages.bodies import TopScores
from doorserver.pages.columns import TEXT, WANTS
from doorserver.pages.lists import Row
from doorserver.pages.lobby import NUMBERED_GAMES, NUMBERED_TABLES, SHIPS_LOG, Headline, OwnGame
from doorserver.render import phrases
from doorserver.render.art import harbour, small_harbour
from doorserver.render.grid.columns import cells, names_in
from doorserver.render.grid.parts import Parts, heading, log_rows, online_rows, talk_rows, top_rows
from doorserver.term.frame import COLUMNS, Canvas, Pane
from doorserver.term.recent import recent
from doorserver.term.style import CYAN, GREY, LIGHT_GREEN, WHITE, YELLOW
from doorserver.text import wrap

LEFT, RIGHT_X = 51, 52
RIGHT = COLUMNS - RIGHT_X
NO_SCORES = ("No scores yet. The first", "full card tops the list.")


@recent(32)
def scene(height: int, boats: int, painted: bool) -> Pane:
    if height == harbour.HEIGHT:
        return Pane(0, 1, harbour.picture(boats, painted))
    return Pane(0, 1, small_harbour.picture(boats, COLUMNS, painted))


def _numbered(y: int, height: int, title: str, rows: Sequence[Parts], first: int) -> Canvas:
    section = Canvas(0, y, LEFT, height)
    section.put(0, 0, *heading(title, LEFT))
    for place, row in enumerate(rows, first):
        parts = (YELLOW, f"{place + 1} ", *row)
        section.put(1, place - first + 1, *parts, width=LEFT - 1, click=Open(place))
    return section


@recent(16)
def tables(y: int, height: int, listed: tuple[OpenTable, ...], count: int, first: int) -> Pane:
    rows = [_table_row(table) for table in listed[:NUMBERED_TABLES]]
    title = phrases.list_heading("Tables", len(rows), count, "W")
    section = _numbered(y, height, title, rows, first)
    if not rows:
        x = section.put(1, 1, GREY, "Type P to play another caller, ", click=PLAY)
        section.put(x, 1, GREY, "or S for solo.", click=SOLO_GAME)
    return section.pane()


def _table_row(table: OpenTable) -> Parts:
    """Nobody takes a seat without having seen its terms, so the names give way to them."""
    rules = table.terms.rules.id
    if not table.waiting:
        return WHITE, names_in(table.names, 17), CYAN, f" {rules:9}", GREY, table.progress
    terms = f" {rules} {table.terms.in_brief} "
    room = LEFT - 3 - len(terms + table.progress)
    return WHITE, names_in(table.names, room), CYAN, terms, LIGHT_GREEN, table.progress


@recent(1024)
def games(y: int, height: int, own: tuple[OwnGame, ...]) -> Pane:
    rows = [cells((TEXT, WANTS), Row((it.about, it.wants))) for it in own[:NUMBERED_GAMES]]
    title = phrases.list_heading("Your games", len(rows), len(own), "G")
    return _numbered(y, height, title, rows, 0).pane()


@recent(1024)
def news_rows(headlines: tuple[Headline, ...]) -> tuple[tuple[str, Action | None], ...]:
    return tuple((row, action) for text, action, _ in headlines for row in wrap(text, LEFT - 1))


@recent(1024)
def news(y: int, height: int, title: str, rows: tuple[tuple[str, Action | None], ...]) -> Pane:
    section = Canvas(0, y, LEFT, height)
    title = f"{title}, more under W" if len(rows) >= height else title
    section.put(0, 0, *heading(title, LEFT))
    for place, (row, action) in enumerate(rows, 1):
        section.put(1, place, LIGHT_GREEN if action else GREY, row, click=action)
    return section.pane()


@recent(16)
def log(x: int, y: int, height: int, book: Logbook) -> Pane:
    section = Canvas(x, y, RIGHT if x else LEFT, height)
    section.put(0, 0, *heading("Ship's log", section.width))
    gap = 1 if height > 4 else 0
    rows = log_rows(book, section.width - 1, height - 1 - gap)
    return section.rows(1, 1, rows).clickable(SHIPS_LOG).pane()


@recent(64)
def talk(y: int, height: int, wall: tuple[Remark, ...]) -> Pane:
    section = Canvas(0, y, LEFT, height)
    section.put(0, 0, *heading("Talk", LEFT))
    rows = talk_rows(wall, LEFT - 1, height - 1) or [(GREY, phrases.NO_TALK)]
    return section.rows(1, 1, rows).pane()


@recent(16)
def top(y: int, height: int, scores: TopScores) -> Pane:
    rows = top_rows(scores, RIGHT)[: 1 + len(scores.entries)]
    if not scores.entries:
        rows += [(GREY, f" {it}") for it in NO_SCORES]
    return Canvas(RIGHT_X, y, RIGHT, height).rows(0, 0, rows).clickable(LEADERS).pane()


@recent(8)
def online(y: int, height: int, overview: Overview) -> Pane:
    section = Canvas(RIGHT_X, y, RIGHT, height)
    section.put(0, 0, *heading(phrases.online_heading(overview), section.width))
    return section.rows(1, 1, online_rows(overview, 17)).clickable(WHO).pane()
