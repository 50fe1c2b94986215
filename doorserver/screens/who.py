"""The lobby's lists in full: tables, callers, talk and news."""

from typing import Any

from doorserver.clock import local
from doorserver.hall.callers import Caller
from doorserver.hall.lobby import Listing
from doorserver.hall.offers import Offer
from doorserver.model.messages import Remark
from doorserver.model.players import Player
from doorserver.names import column, short
from doorserver.screens.challenge import whom
from doorserver.screens.lobby_view import listing_row
from doorserver.screens.navigation import GoTo
from doorserver.screens.profile import profile
from doorserver.screens.widgets.keybar import Key
from doorserver.screens.widgets.pager import Pager, Tab, listed, text_tab
from doorserver.screens.widgets.parts import Row, talk_rows
from doorserver.session import Session
from doorserver.store import players, social
from doorserver.term.style import CYAN, GREY, WHITE
from doorserver.text import wrap

_CELLS = 76


async def open_listing(session: Session, listing: Listing) -> None:
    """Join a waiting table, or watch one in play."""
    target = listing.target
    if isinstance(target, Offer):
        raise GoTo(await session.hall.offers.join(session.caller, target))
    raise GoTo(target)


async def who(session: Session) -> None:
    hall, read, me = session.hall, session.hall.db.read, session.player.id

    def last_call(_: int, player: Player) -> Row:
        when = local(player.last_call or 0, hall.config.board.timezone)
        return *_named(player), CYAN, f"{when:%Y-%m-%d %H:%M}"

    async def talk(start: int, count: int) -> list[Row]:
        # A remark takes a row or more, so this many remarks are enough for the page.
        posts = await read(social.wall, me, 0, start + count)
        rows = [row for post in posts for row in talk_rows([Remark(*post)], _CELLS, _CELLS)]
        return rows[start : start + count]

    async def ignored(start: int, count: int) -> list[tuple[int, str]]:
        return list((await read(social.ignored_by, me)).items())[start : start + count]

    async def find() -> None:
        if player := await whom(session, "Find:"):
            await profile(session, player.id)

    news = await read(social.news, me, 0, social.NEWS_KEPT)
    stories = [wrap(f"{short(item.name, 30)} {item.wording}", _CELLS) for item in news]
    tabs: list[Tab[Any]] = [
        Tab[Caller](
            "Online",
            listed(hall.online.values),
            lambda _, caller: (*_named(caller.player), CYAN, caller.doing),
            open=lambda caller: profile(session, caller.player.id),
            verb="profile",
        ),
        Tab[Listing](
            "Tables",
            listed(hall.lobby.listings),
            lambda _, listing: listing_row(listing, 42),
            open=lambda listing: open_listing(session, listing),
            verb="join or watch",
        ),
        Tab[Player](
            "Last callers",
            lambda start, count: read(players.last_callers, start, count),
            last_call,
            open=lambda player: profile(session, player.id),
            verb="profile",
        ),
        Tab[Row]("Talk", talk, lambda _, row: row, "The newest first"),
        text_tab("News", [(GREY, row) for story in stories for row in story]),
        Tab[tuple[int, str]](
            "Ignored",
            ignored,
            lambda _, other: (GREY, other[1]),
            open=lambda other: profile(session, other[0]),
            verb="profile",
            empty="Nobody. To ignore a player, open their profile and press I.",
        ),
    ]
    await Pager("Who", tabs, actions={Key("F", "find"): find}).browse(session)


def _named(player: Player) -> Row:
    return GREY, column(player.name, 36), WHITE, f"{player.rating!s:>6}   "
