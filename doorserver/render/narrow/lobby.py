"""The lobby. What a digit opens has its rows first, then news, and the rest share what is left."""

from collections.abc import Sequence
from typing import NamedTuple

from doorserver.model.rows import OpenTable
from doorserver.names import short
from doorserver.pages.actions import LEADERS, PLAY, SOLO_GAME, WHO, Open
from doorserver.pages.lobby import NUMBERED_GAMES, NUMBERED_TABLES, Headline, LobbyBody, OwnGame
from doorserver.render.grid.columns import names_in
from doorserver.render.narrow import parts
from doorserver.render.narrow.strips import Strip, Strips, filling, side_by_side, strip, wrapped
from doorserver.term.style import CYAN, GREY, LIGHT_GREEN, WHITE, YELLOW
from doorserver.text import width

_MOTD_ROWS = 4
_LEAST_NAME = 10  # cells
_TALK_ROWS = 3  # with its heading; a banner covers these, and so no news


class DrawnLobby(NamedTuple):
    rows: Strips
    news: list[int]  # the items that are shown whole


def lobby(body: LobbyBody, cells: int, height: int) -> DrawnLobby:
    beside = min(27, cells - parts.CARD_CELLS - 2) if cells >= parts.TWO_COLUMNS else 0
    main = cells - beside - 2 if beside else cells
    room = height - 1
    numbered = _numbered(body, main, roomy=False)
    motd = parts.motd(body.motd, cells, min(_MOTD_ROWS, room - len(numbered) - 1))
    room -= len(motd)
    news, told = _news(body.news, main, room - len(numbered) - _TALK_ROWS)
    roomy = _numbered(body, main, roomy=True)
    rows = (roomy if len(roomy) + len(news) + _TALK_ROWS <= room else numbered) + news
    lists: Strips = []
    if not beside:
        wanted = max(_TALK_ROWS, 1 + parts.height_of(body.wall[-1:], main)) if body.wall else 0
        lists = _scores_and_callers(body, cells, room - len(rows) - wanted)
    rows += lists
    if room - len(rows) > 1 and (body.wall or beside):
        title = "Talk" if lists or beside else f"Talk, {body.overview.online_count} online"
        rows += [parts.rule(title, main), *parts.talk(body.wall, main, room - len(rows) - 1)]
    if beside:
        top = parts.top_scores(body.top, beside, room - 3, LEADERS)
        callers = parts.online(body.overview, beside, room - len(top), WHO)
        rows = side_by_side(rows, main + 2, top + callers)
    if len(rows) > room:  # the rule above the keys can be spared
        return DrawnLobby(motd + rows, told)
    return DrawnLobby([*motd, *filling(rows, room), parts.rule("", cells)], told)


def _numbered(body: LobbyBody, cells: int, roomy: bool) -> Strips:
    games, tables = body.games[:NUMBERED_GAMES], body.overview.tables[:NUMBERED_TABLES]
    rows = [_heading("Your games", len(games), len(body.games), "G", cells)] if games else []
    for place, game in enumerate(games):
        rows += _game(place, game, cells, roomy)
    rows.append(_heading("Tables", len(tables), body.overview.table_count, "W", cells))
    for place, table in enumerate(tables, len(games)):
        rows += _table(place, table, cells, roomy)
    if not tables:
        rows += [
            strip(GREY, "Press ", YELLOW, "P", GREY, " to play another caller,", click=PLAY),
            strip(GREY, "or ", YELLOW, "S", GREY, " to play solo right now.", click=SOLO_GAME),
        ]
    return rows


def _heading(title: str, shown: int, count: int, key: str, cells: int) -> Strip:
    return parts.rule(f"{title}: {count}, all under {key}" if count > shown else title, cells)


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


def _news(news: Sequence[Headline], cells: int, height: int) -> tuple[Strips, list[int]]:
    """Its heading is there even if no headline fits."""
    rows: Strips = []
    told: list[int] = []
    for text, action, item in news:
        style = LIGHT_GREEN if action else GREY
        headline = wrapped(style, text, cells=cells, indent=1, click=action)
        if 1 + len(rows) + len(headline) > height:
            more = "Since your last call, more under W" if rows else "There is news, under W"
            return [parts.rule(more, cells, WHO), *rows], told
        rows += headline
        told.append(item)
    return [parts.rule("Since your last call", cells), *rows] if rows else [], told


def _scores_and_callers(body: LobbyBody, cells: int, height: int) -> Strips:
    if height < 2:
        return []
    half, height = cells // 2 + 1, min(height, body.top.places + 1)
    top = parts.top_scores(body.top, half - 1, height, LEADERS)
    return side_by_side(top, half, parts.online(body.overview, cells - half, height, WHO))
