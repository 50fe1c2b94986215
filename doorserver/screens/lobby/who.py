"""The lobby's lists in full: callers, tables, talk and news."""

from functools import partial
from typing import Any

from doorserver.clock import local
from doorserver.errors import Refused
from doorserver.hall.players.callers import Caller
from doorserver.model.cues import cue
from doorserver.model.news import NewsItem
from doorserver.model.players import Player
from doorserver.model.rows import OpenTable
from doorserver.model.ships_log import LogEntry
from doorserver.pages import columns
from doorserver.pages.blocks import Row, Sentence
from doorserver.pages.bodies import EMPTY_LOG
from doorserver.pages.keys import key
from doorserver.screens import GoTo
from doorserver.screens.records.profile import profile
from doorserver.screens.starting.challenge import ask_for_player
from doorserver.screens.widgets.pager import Pager, Tab, as_it_is, listed
from doorserver.session import Session

_CALLER_COLUMNS = (columns.NAME, columns.NUMBER, columns.COMMENT)


async def join_or_watch(session: Session, table: OpenTable) -> None:
    if table.terms.mode.in_rounds:
        gatherings = session.hall.matchmaking.gatherings
        for event in gatherings.listed:
            if event.entry.id == table.id:
                raise GoTo(await gatherings.join(session.caller, event))
        raise Refused("That event is over.")
    if table.waiting:
        raise GoTo(await session.hall.matchmaking.offers.join(session.caller, table.id))
    raise GoTo(session.hall.tables.in_game(session.caller, table.id))


async def who(session: Session, at_the_log: bool = False) -> None:
    hall, records, me = session.hall, session.hall.records, session.caller

    def last_call(_: int, player: Player) -> Row:
        when = local(player.last_call or 0, hall.config.board.timezone)
        return _caller_row(player, f"{when:%Y-%m-%d %H:%M}")

    async def find() -> None:
        if player := await ask_for_player(session, "Find"):
            await profile(session, player.id)

    tabs: list[Tab[Any]] = [
        Tab[Caller](
            "Online",
            listed(hall.online.values),
            lambda _, caller: _caller_row(caller.player, caller.whereabouts),
            _CALLER_COLUMNS,
            lambda caller: profile(session, caller.player.id),
            "profile",
        ),
        Tab[OpenTable](
            "Tables",
            listed(hall.lobby.open_tables),
            _table_row,
            (columns.NAME, columns.TERM, columns.TEXT),
            partial(join_or_watch, session),
            "join or watch",
        ),
        Tab[Player](
            "Last callers",
            records.last_callers,
            last_call,
            _CALLER_COLUMNS,
            lambda player: profile(session, player.id),
            "profile",
        ),
        Tab("Talk", partial(hall.inbox.wall.listed, me), as_it_is, (columns.NEWEST_FIRST,)),
        Tab[NewsItem](
            "News",
            partial(hall.inbox.listed, me.player.id),
            lambda _, item: Sentence(item.sentence),
            tells=lambda item: 0 if item.id in hall.inbox.of(me).told else item.id,
        ),
        Tab[tuple[int, str]](
            "Ignored",
            partial(records.ignored, me.player.id),
            lambda _, other: Row((other[1],)),
            (columns.TEXT,),
            lambda other: profile(session, other[0]),
            "profile",
            f"Nobody. To ignore a player, open their profile and {cue('press I', 'tap Ignore')}.",
        ),
        Tab[LogEntry](
            "Log",
            hall.records.ships_log.entries,
            lambda _, entry: Sentence(f"{entry.day}: {entry.sentence()}"),
            empty=EMPTY_LOG,
        ),
    ]
    pager = Pager("Who", tabs, extras={key("F", "find", takes_text=True): find})
    await pager.browse(session, -1 if at_the_log else 0)


def _table_row(_: int, table: OpenTable) -> Row:
    about = f"table {table.number}, {table.terms.in_brief}, {table.progress}"
    return Row((table.names, table.terms.rules.id, about), inviting=table.waiting)


def _caller_row(player: Player, whereabouts: str) -> Row:
    return Row((player.name, str(player.rating), whereabouts))
