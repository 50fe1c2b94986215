"""The lobby's picture. Each section is cached, so a crowd shares one drawing of it."""

from collections.abc import Sequence
from typing import NamedTuple

from doorserver.hall.lobby import Listing, Snapshot
from doorserver.model.messages import Remark
from doorserver.model.rows import Entry
from doorserver.names import column, short
from doorserver.screens.widgets.keybar import Key, key_bar
from doorserver.screens.widgets.parts import Row, heading, motd_pane, talk_rows, top_rows
from doorserver.term import bar
from doorserver.term.frame import COLUMNS, Canvas, Frame, Pane
from doorserver.term.recent import recent
from doorserver.term.style import BLUE, CYAN, GREY, LIGHT_GREEN, WHITE, YELLOW
from doorserver.text import wrap

KEYS = (
    (
        Key("P", "play someone", "Join the oldest waiting table, or open one for two"),
        Key("S", "solo", "Play alone for a high score, or go on with that game"),
        Key("B", "bots", "Play against one to three computer opponents"),
        Key("H", "hot seat", "One to four players at this keyboard"),
        Key("D", "daily", "Today's game: the same dice for everyone, and one try each"),
        Key("N", "new table", "Open a table with your choice of rules, seats and clock"),
        Key("1-9", "open", "Join, watch or go back to a numbered table"),
    ),
    (
        Key("C", "challenge", "Play one player: live, by post, or against their ghost"),
        Key("T", "talk", "Say something to the lobby"),
        Key("W", "who", "Everyone on, every table, last callers, talk, news, profiles"),
        Key("L", "leaders", "High scores, skill, ratings, boards and the daily game"),
        Key("G", "my games", "Your games, past and under way, and your profile"),
        Key("O", "options", "Screen, mouse, bell, controls, rules and password"),
        Key("?", "help", "These pages"),
        Key("Q", "quit", "Hang up; unfinished games are kept"),
    ),
)
NEXT_TURN = Key("Y", "your turn", "Go to the next game or challenge by post that waits for you")
TABLES_SHOWN, GAMES_SHOWN, NEWS_ROWS = 5, 4, 6
_LEFT, _RIGHT_X, _BOTTOM = 51, 52, 21
_TALK_ROWS = 3  # that news leaves, with their heading

Pairs = tuple[tuple[str, str], ...]


class Scene(NamedTuple):
    greeting: str
    motd: str
    snapshot: Snapshot
    games: Pairs  # what each is, and what it wants of the caller
    news: Pairs  # each line, and the key that a click on it presses
    wall: tuple[Remark, ...]
    top: tuple[Entry, ...]
    places: int
    note: str


def lobby_view(scene: Scene) -> Frame:
    snapshot, panes = scene.snapshot, [bar.title("Lobby", scene.greeting)]
    if scene.motd:
        panes.append(motd_pane(1, scene.motd))
    top = _below(panes)
    # A caller's own games are numbered first, so that no stranger's table can take their keys.
    if scene.games:
        panes.append(_games(top, scene.games))
    panes.append(_tables(_below(panes), snapshot, len(scene.games[:GAMES_SHOWN]) + 1))
    if scene.news and (room := _BOTTOM - _TALK_ROWS - _below(panes) - 1) > 0:
        panes.append(_news(_below(panes), scene.news, min(room, NEWS_ROWS)))
    panes.append(_talk(_below(panes), scene.wall))
    panes.append(_top(top, scene.top, scene.places))
    panes.append(_online(_below(panes), snapshot))
    return Frame("Lobby", (*panes, _rule(scene.note), key_bar(*KEYS)))


def listing_row(listing: Listing, cells: int) -> Row:
    each = max(3, (cells + 2) // len(listing.names) - 2)
    names = ", ".join(short(name, each) for name in listing.names)
    style = LIGHT_GREEN if listing.open else GREY
    return WHITE, column(names, cells), CYAN, f" {listing.rules:9}", style, listing.state


def _below(panes: Sequence[Pane]) -> int:
    return panes[-1].y + len(panes[-1].lines)


def _numbered(y: int, title: str, rows: Sequence[Row], first: int, least: int = 0) -> Canvas:
    section = Canvas(0, y, _LEFT, max(least, len(rows)) + 1 + (len(rows) < 4))
    section.put(0, 0, *heading(title, _LEFT))
    for place, row in enumerate(rows):
        key = str(first + place)
        section.put(1, place + 1, YELLOW, f"{key} ", *row, width=_LEFT - 1, key=key)
    return section


@recent(16)
def _tables(y: int, snapshot: Snapshot, first: int) -> Pane:
    rows = [listing_row(listing, 17) for listing in snapshot.tables[:TABLES_SHOWN]]
    title = "Tables" + f": {snapshot.table_count}, all under W" * (snapshot.table_count > len(rows))
    section = _numbered(y, title, rows, first, least=2)
    if not rows:
        section.put(1, 1, GREY, "Press ", YELLOW, "P", GREY, " to play another caller,", key="P")
        section.put(1, 2, GREY, "or ", YELLOW, "S", GREY, " to play solo right now.", key="S")
    return section.pane()


@recent(1024)
def _games(y: int, games: Pairs) -> Pane:
    rows = [(GREY, it, LIGHT_GREEN, call and f": {call}") for it, call in games[:GAMES_SHOWN]]
    title = f"Your games: {len(games)}, all under G" if len(games) > len(rows) else "Your games"
    return _numbered(y, title, rows, 1).pane()


@recent(1024)
def _news(y: int, news: Pairs, most: int) -> Pane:
    rows = [(row, key) for text, key in news for row in wrap(text, _LEFT - 1)]
    section = Canvas(0, y, _LEFT, min(len(rows) + 2, most + 1))
    section.put(
        0, 0, *heading("Since your last call" + ", more under W" * (len(rows) > most), _LEFT)
    )
    for place, (row, key) in enumerate(rows, 1):
        section.put(1, place, LIGHT_GREEN if key else GREY, row, key=key)
    return section.pane()


@recent(64)
def _talk(y: int, wall: tuple[Remark, ...]) -> Pane:
    section = Canvas(0, y, _LEFT, max(1, _BOTTOM - y))
    section.put(0, 0, *heading("Talk", _LEFT))
    return section.rows(1, 1, talk_rows(wall, _LEFT - 1, section.height - 1)).pane()


@recent(16)
def _top(y: int, top: tuple[Entry, ...], places: int) -> Pane:
    section = Canvas(_RIGHT_X, y, COLUMNS - _RIGHT_X, places + 2)
    return section.rows(0, 0, top_rows(top, places, section.width)).clickable("L").pane()


@recent(8)
def _online(y: int, snapshot: Snapshot) -> Pane:
    section = Canvas(_RIGHT_X, y, COLUMNS - _RIGHT_X, _BOTTOM - y)
    section.put(0, 0, *heading(f"Online: {snapshot.online_count}", section.width))
    rows = ((GREY, column(name, 17), CYAN, f" {doing}") for name, doing in snapshot.online)
    return section.rows(1, 1, rows).clickable("W").pane()


@recent(64)
def _rule(note: str) -> Pane:
    rule = Canvas(0, _BOTTOM, COLUMNS, 1)
    rule.put(0, 0, BLUE, "─" * COLUMNS)
    if note:
        rule.put(0, 0, YELLOW, f" {wrap(note, COLUMNS - 1)[0]} ")
    return rule.pane(spoken=bool(note))
