"""The lobby. What a digit opens has its rows first, then news, and the picture has them last."""

from collections.abc import Sequence
from typing import NamedTuple

from doorserver.model.logbook import Logbook
from doorserver.model.rows import OpenTable
from doorserver.names import short
from doorserver.pages.actions import LEADERS, WHO, Open
from doorserver.pages.keys import Bars
from doorserver.pages.lobby import (
    NUMBERED_GAMES,
    NUMBERED_TABLES,
    SHIPS_LOG,
    LobbyBody,
    MenuItem,
    OwnGame,
)
from doorserver.render import phrases
from doorserver.render.art import harbour, small_harbour
from doorserver.render.grid.columns import names_in
from doorserver.render.grid.parts import log_rows
from doorserver.render.narrow import bars, parts
from doorserver.render.phrases import list_heading
from doorserver.render.strips import (
    GAP,
    Strip,
    Strips,
    filling,
    flowed,
    side_by_side,
    strip,
    strips,
    wrapped,
)
from doorserver.term.frame import COLUMNS
from doorserver.term.look import Look
from doorserver.term.recent import recent
from doorserver.term.style import CYAN, GREY, LIGHT_GREEN, WHITE, YELLOW
from doorserver.text import width

_TALK_ROWS = 3  # with its heading; a banner covers these, and so no news
_LIST_ROWS = 3  # of high scores and callers, which the picture leaves
_LABEL_CELLS = 16
_LEAST_NAME = 10  # cells


class DrawnLobby(NamedTuple):
    rows: Strips
    news: list[int]  # the items that are shown whole


def lobby(body: LobbyBody, look: Look, height: int) -> DrawnLobby:
    cells = look.columns
    beside = min(27, cells - parts.CARD_CELLS - 2) if cells >= parts.TWO_COLUMNS else 0
    main = cells - beside - 2 if beside else cells
    menu, numbered = _brief_menu(body.menu, cells), _numbered(body, main, roomy=False)
    spare = height - len(menu) - len(numbered)
    motd = parts.motd(body.motd, cells, spare - 1)
    news, told = _news(body, main, spare - len(motd) - _TALK_ROWS)
    talk = max(_TALK_ROWS, 1 + parts.height_of(body.wall[-1:], main)) if body.wall else 0
    spare -= len(motd) + len(news) + min(talk, _TALK_ROWS)

    def fuller(least: Strips, *versions: Strips, leaving: int = 0) -> Strips:
        """The first for which there are rows to spare, or else `least`."""
        nonlocal spare
        rows = next((it for it in versions if len(it) - len(least) <= spare - leaving), least)
        spare -= len(rows) - len(least)
        return rows

    winners = _log(body.log, main, 0) if body.log.winners else []
    log = fuller([], winners, winners[1:])
    spare -= max(0, talk - _TALK_ROWS)
    menu = fuller(menu, _menu(body.menu))
    numbered = fuller(numbered, _numbered(body, main, roomy=True))
    latest = _log(body.log, main, 1)
    log = fuller(log, latest) or fuller([], parts.start_of(latest, main, 2))
    lists = 0 if beside else _LIST_ROWS
    boats = min(body.overview.online_count, small_harbour.MOST_BOATS)
    scene = fuller([], *_scenes(boats, look), leaving=lists)
    log = fuller(log, *(_log(body.log, main, it) for it in (5, 4, 3, 2)), leaving=lists + 1)
    menu = fuller(menu, [*menu, GAP], leaving=lists + 1)

    above, rows = scene + menu + motd, numbered + news + log
    room = height - len(above)
    scores = [] if beside else _scores_and_callers(body, cells, room - len(rows) - talk)
    if log and scores and room - len(rows) - len(scores) > max(talk, _TALK_ROWS) + 1:
        scores = [GAP, *scores, GAP]
    rows += scores
    if room - len(rows) > 1:
        title = "Talk" if scores or beside else f"Talk, {body.overview.online_count} online"
        said = parts.talk(body.wall, main, room - len(rows) - 1)
        rows += [parts.rule(title, main), *(said or [strip(GREY, phrases.NO_TALK)])]
    if beside:
        top = _top_scores(body, beside, room - 3)
        callers = parts.online(body.overview, beside, room - len(top), WHO)
        rows = side_by_side(rows, main + 2, top + callers)
    return DrawnLobby(above + (rows if len(rows) > room else filling(rows, room)), told)


@recent(16)
def other_keys(every: Bars, cells: int) -> Strips:
    """Those that are not in the menu."""
    return bars.key_rows([key for bar in every[1:] for key in bar], cells)


@recent(32)
def _scenes(boats: int, look: Look) -> list[Strips]:
    """Those that the window is wide enough for, the tallest first."""
    pictures = [small_harbour.picture(boats, look.columns, look.painted)]
    if look.columns == COLUMNS:
        pictures.insert(0, harbour.picture(boats, look.painted))
    return [parts.picture(lines) for lines in pictures]


@recent(256)
def _menu(menu: Sequence[MenuItem]) -> Strips:
    return [
        strip(
            *(YELLOW, key.shown, WHITE, f" {key.label:{_LABEL_CELLS}}"),
            *(LIGHT_GREEN if inviting else CYAN, state),
            click=key.action,
        )
        for key, state, inviting, _ in menu
    ]


@recent(256)
def _brief_menu(menu: Sequence[MenuItem], cells: int) -> Strips:
    entries = (
        strip(
            YELLOW, key.shown, LIGHT_GREEN if inviting else WHITE, f" {key.label}", click=key.action
        )
        for key, _, inviting, _ in menu
    )
    return flowed(entries, cells, 2)


@recent(64)
def _log(book: Logbook, cells: int, most: int) -> Strips:
    rows = strips(log_rows(book, cells, most), SHIPS_LOG)
    return [parts.rule("Ship's log", cells, SHIPS_LOG), *rows]


def _top_scores(body: LobbyBody, cells: int, height: int) -> Strips:
    rows = parts.top_scores(body.top, cells, height, LEADERS)[: 1 + len(body.top.entries)]
    return [*rows, strip(GREY, phrases.NO_SCORES)] if len(rows) == 1 else rows


def _scores_and_callers(body: LobbyBody, cells: int, height: int) -> Strips:
    if height < 2:
        return []
    half, height = cells // 2 + 1, min(height, body.top.places + 1)
    top = _top_scores(body, half - 1, height)
    return side_by_side(top, half, parts.online(body.overview, cells - half, height, WHO))


def _numbered(body: LobbyBody, cells: int, roomy: bool) -> Strips:
    games, tables = body.games[:NUMBERED_GAMES], body.overview.tables[:NUMBERED_TABLES]
    rows = [_heading("Your games", len(games), len(body.games), "G", cells)] if games else []
    for place, game in enumerate(games):
        rows += _game(place, game, cells, roomy)
    if tables:
        rows.append(_heading("Tables", len(tables), body.overview.table_count, "W", cells))
    for place, table in enumerate(tables, len(games)):
        rows += _table(place, table, cells, roomy)
    return rows


def _heading(title: str, shown: int, count: int, key: str, cells: int) -> Strip:
    return parts.rule(list_heading(title, shown, count, key), cells)


def _game(place: int, game: OwnGame, cells: int, roomy: bool) -> Strips:
    wants = f": {game.wants}" if game.wants else ""
    about = game.about if roomy else short(game.about, cells - 2 - width(wants))
    words = (YELLOW, f"{place + 1} ", GREY, about, LIGHT_GREEN, wants)
    return wrapped(*words, cells=cells, indent=2, click=Open(place))


def _table(place: int, table: OpenTable, cells: int, roomy: bool) -> Strips:
    """Nobody takes a seat without having seen its terms, so all else gives way to them."""
    number, rules, click = (YELLOW, f"{place + 1} "), table.terms.rules.id, Open(place)
    if not table.waiting:
        about = f" {rules} {table.progress}"
        names = names_in(table.names, cells - 2 - len(about))
        return [strip(*number, WHITE, names, CYAN, about, click=click)]
    terms = f" {rules} {table.terms.in_brief}"
    if (room := cells - 3 - len(terms + table.progress)) >= _LEAST_NAME:
        words = (WHITE, names_in(table.names, room), CYAN, terms, LIGHT_GREEN, f" {table.progress}")
        return [strip(*number, *words, click=click)]
    if not roomy:
        names = names_in(table.names, cells - 2 - len(terms))
        return [strip(*number, WHITE, names, LIGHT_GREEN, terms, click=click)]
    names = names_in(table.names, cells - 3 - len(table.progress))
    return [
        strip(*number, WHITE, names, LIGHT_GREEN, f" {table.progress}", click=click),
        strip(CYAN, f" {terms}", width=cells, click=click),
    ]


def _news(body: LobbyBody, cells: int, height: int) -> tuple[Strips, list[int]]:
    """Its heading is there even if no headline fits."""
    rows: Strips = []
    told: list[int] = []
    for text, action, item in body.news:
        style = LIGHT_GREEN if action else GREY
        headline = wrapped(style, text, cells=cells, indent=1, click=action)
        if 1 + len(rows) + len(headline) > height:
            more = f"{body.news_heading}, more under W" if rows else "There is news, under W"
            return [parts.rule(more, cells, WHO), *rows], told
        rows += headline
        told.append(item)
    return [parts.rule(body.news_heading, cells), *rows] if rows else [], told
