"""What the narrow lobby must have room for: the numbered games and tables, and news."""

from doorserver.model.rows import OpenTable
from doorserver.names import short
from doorserver.pages.actions import WHO, Open
from doorserver.pages.lobby import NUMBERED_GAMES, NUMBERED_TABLES, LobbyBody, OwnGame
from doorserver.render.grid.columns import names_in
from doorserver.render.narrow import parts
from doorserver.render.phrases import list_heading
from doorserver.render.strips import Strip, Strips, strip, wrapped
from doorserver.term.style import CYAN, GREY, LIGHT_GREEN, WHITE, YELLOW
from doorserver.text import width

_LEAST_NAME = 10  # cells


def numbered(body: LobbyBody, cells: int, roomy: bool) -> Strips:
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


def news(body: LobbyBody, cells: int, height: int) -> tuple[Strips, list[int]]:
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
