"""The daily game, and its tables."""

from functools import partial
from typing import Any

from doorserver.hall.chairs import Chair
from doorserver.model.rows import Entry, Streak
from doorserver.pages import columns
from doorserver.pages.lists import Row
from doorserver.screens.records.profile import profile
from doorserver.screens.records.review import review_entry
from doorserver.screens.widgets.pager import Fetch, Pager, Tab
from doorserver.screens.wording import tenths
from doorserver.session import Session

_RESULT_COLUMNS = (columns.PLAYER, columns.SCORE, columns.DAILY_GIVEN_AWAY)


async def daily_game(session: Session) -> Chair | None:
    chair = await session.hall.games.daily(session.caller)
    if chair is None:
        await daily_tables(session, note="You have had today's game. There is a new one tomorrow.")
    return chair


async def daily_tables(session: Session, day: str = "", note: str = "") -> None:
    records, day = session.hall.records, day or session.hall.today
    open_game = partial(review_entry, session)

    def ranked(label: str, fetch: Fetch[Entry]) -> Tab[Entry]:
        shown = (columns.DAILY_RANK, *_RESULT_COLUMNS)
        return Tab(label, fetch, _result_row, shown, open_game, "review")

    tabs: list[Tab[Any]] = [
        ranked("By score", partial(records.daily_scores, day)),
        ranked("By skill", partial(records.daily_skill, day)),
        Tab[Entry](
            "Champions",
            records.daily_champions,
            lambda _, entry: _result_row(entry.day, entry),
            (columns.DAY, *_RESULT_COLUMNS),
            open_game,
            "review",
        ),
        Tab[Streak](
            "Streaks",
            records.streaks,
            lambda rank, streak: Row((rank, streak.name, streak.days, streak.best)),
            (columns.DAILY_RANK, columns.PLAYER, columns.STREAK, columns.BEST_STREAK),
            lambda streak: profile(session, streak.player),
            "profile",
        ),
    ]
    await Pager("Daily game", tabs, day, note=note).browse(session)


def _result_row(first: int | str, entry: Entry) -> Row:
    return Row((first, entry.name, entry.score, tenths(entry.given_away)))
