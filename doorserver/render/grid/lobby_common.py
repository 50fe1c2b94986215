"""Puts together the part of the lobby that a crowd has in common, once for them all."""

from typing import NamedTuple

from doorserver.model.charsets import CP437
from doorserver.model.logbook import Logbook
from doorserver.model.messages import Remark
from doorserver.model.rows import Overview
from doorserver.pages.bodies import TopScores
from doorserver.pages.lobby import NUMBERED_TABLES
from doorserver.render.art.small_harbour import MOST_BOATS
from doorserver.render.grid import lobby_sections as sections
from doorserver.render.grid.lobby_plan import BODY_ROWS, FAIR_TALK, Heights, plans
from doorserver.render.grid.parts import log_rows, motd_pane, talk_rows
from doorserver.term.frame import Frame, Pane
from doorserver.term.look import Look
from doorserver.term.painter import paint
from doorserver.term.recent import recent

NOTE_ROW = 1 + BODY_ROWS
# Of the 3,000 that a lobby may take, what the bars, the menu, the line, a note and a banner leave.
_MOST_BYTES = 2250
# Talk and callers are reckoned by the row, so that the picture does not come and go with them.
_OWN_ROW_BYTES, _TALK_ROW_BYTES, _CALLER_BYTES = 75, 66, 42


class CommonPanes(NamedTuple):
    """For all callers who have as many games, and as much news, as each other."""

    panes: tuple[Pane, ...]
    games: tuple[int, int]  # the first row of their own games, and the height
    news: tuple[int, int]


@recent(64)
def common_panes(
    motd: str,
    overview: Overview,
    wall: tuple[Remark, ...],
    top: TopScores,
    book: Logbook,
    games: int,
    news: int,
    painted: bool,
) -> CommonPanes:
    """Below the tallest picture for which there are rows and bytes."""
    least_log, whole_log = _log_heights(book)
    wanted = Heights(
        motd=len(motd_pane(1, motd).lines) if motd else 0,
        games=1 + games if games else 0,
        tables=1 + max(1, len(overview.tables[:NUMBERED_TABLES])),
        news=1 + news if news else 0,
        log=whole_log,
        talk=2 * FAIR_TALK if wall else FAIR_TALK,
        top=1 + (len(top.entries) or len(sections.NO_SCORES)),
    )
    last_said = talk_rows(wall[-1:], sections.LEFT - 1, BODY_ROWS)
    for scene, given in plans(wanted, least_log, max(FAIR_TALK, 1 + len(last_said))):
        boats = min(overview.online_count, MOST_BOATS)
        steady = [sections.scene(scene, boats, painted)] if scene else []
        if motd:
            steady.append(motd_pane(1 + scene, motd))
        games_y = 1 + scene + given.motd
        tables_y = games_y + given.games
        news_y = tables_y + given.tables
        log_y = news_y + given.news
        listed, count = overview.tables, overview.table_count
        steady.append(sections.tables(tables_y, given.tables, listed, count, games))
        if given.log:
            steady.append(sections.log(0, log_y, given.log, book))
        steady += _above_the_callers(games_y, given, top, overview, book)
        callers_y = steady[-1].y + len(steady[-1].lines)
        reckoned = (
            _OWN_ROW_BYTES * (wanted.games + min(wanted.news, given.news))
            + _TALK_ROW_BYTES * (given.talk if wall else 2)
            + _CALLER_BYTES * min(NOTE_ROW - callers_y, 1 + len(overview.online))
        )
        if sum(map(_bytes, steady)) + reckoned <= _MOST_BYTES:
            break
    talk = sections.talk(log_y + given.log, given.talk, wall)
    callers = sections.online(callers_y, NOTE_ROW - callers_y, overview)
    return CommonPanes((*steady, talk, callers), (games_y, given.games), (news_y, given.news))


@recent(4)
def _log_heights(book: Logbook) -> tuple[int, int]:
    """The least, and the most."""
    least, most = (log_rows(book, sections.LEFT - 1, rows) for rows in (1, BODY_ROWS))
    return 1 + len(least), 1 + len(most)


def _above_the_callers(
    y: int, given: Heights, top: TopScores, overview: Overview, book: Logbook
) -> list[Pane]:
    """The high scores, and the log if it has no room on the left."""
    log = 0 if given.log else 1 + len(log_rows(book, sections.RIGHT - 1, 3))
    room = NOTE_ROW - y - log
    gap = 1 if room - given.top > min(len(overview.online), 3) + 1 else 0
    scores = min(given.top + gap, room - 2)
    drawn = [sections.top(y, scores, top)]
    if log:
        drawn.append(sections.log(sections.RIGHT_X, y + scores, log, book))
    return drawn


@recent(64)
def _bytes(pane: Pane) -> int:
    return len(paint(Frame("", ()), Frame("", (pane,)), Look.of(CP437)))
