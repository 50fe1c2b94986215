"""The daily game, and its tables."""

from typing import Any

from doorserver.hall.table import Table
from doorserver.model.games import DAILY_LADDER
from doorserver.model.rows import Entry, Streak
from doorserver.names import column
from doorserver.screens.profile import profile
from doorserver.screens.review import review
from doorserver.screens.widgets.pager import Fetch, Pager, Tab
from doorserver.screens.widgets.parts import Row
from doorserver.session import Session
from doorserver.store import daily, scores
from doorserver.term.style import CYAN, GREY, WHITE

_COLUMNS = f"{'Player':32}{'Score':>6}{'Given away':>12}"


async def daily_game(session: Session) -> Table | None:
    table = await session.hall.known_dice.daily(session.caller)
    if table is None:
        await daily_tables(session, note="You have had today's game. There is a new one tomorrow.")
    return table


async def daily_tables(session: Session, day: str = "", note: str = "") -> None:
    context, read = session.hall.context, session.hall.db.read
    day = day or context.today

    def games(label: str, fetch: Fetch[Entry], dated: bool = False) -> Tab[Entry]:
        return Tab[Entry](
            label,
            fetch,
            lambda rank, entry: _entry_row(entry.day if dated else f"{rank:10}", entry),
            f"{'Day' if dated else '      Rank':12}{_COLUMNS}",
            lambda entry: review(session, entry.game, entry.seat),
            "review",
        )

    tabs: list[Tab[Any]] = [
        games("By score", lambda start, count: read(scores.top, DAILY_LADDER, day, start, count)),
        games("By skill", lambda *page: read(scores.most_skilful, DAILY_LADDER, day, *page)),
        games(
            "Champions",
            lambda *page: read(scores.champions, DAILY_LADDER, context.today, *page),
            True,
        ),
        Tab[Streak](
            "Streaks",
            lambda start, count: read(daily.streaks, context.open_from, start, count),
            _streak_row,
            f"{'Rank':>10}  {'Player':32}{'Days':>6}{'Best':>12}",
            lambda streak: profile(session, streak.player),
            "profile",
        ),
    ]
    await Pager("Daily game", tabs, day, note=note).browse(session)


def _entry_row(first: str, entry: Entry) -> Row:
    lost = "" if entry.given_away is None else f"{entry.given_away:12.1f}"
    return CYAN, f"{first}  ", GREY, column(entry.name, 32), WHITE, f"{entry.score:6}", CYAN, lost


def _streak_row(rank: int, streak: Streak) -> Row:
    days = f"{streak.days:6}{streak.best:12}"
    return CYAN, f"{rank:10}  ", GREY, column(streak.name, 32), WHITE, days
