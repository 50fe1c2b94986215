"""The daily game, and its tables."""

from functools import partial
from typing import Any

from doorserver.hall.tables import Chair
from doorserver.model.regatta import month_of
from doorserver.model.rows import Entry, Streak
from doorserver.pages import columns
from doorserver.pages.blocks import Item, Row
from doorserver.pages.keys import key
from doorserver.screens.records.profile import profile
from doorserver.screens.records.race_report import race_report
from doorserver.screens.records.regatta import HAD_TODAYS, regatta_of
from doorserver.screens.records.review import review_entry
from doorserver.screens.widgets.pager import Fetch, Pager, Tab
from doorserver.screens.wording import tenths
from doorserver.session import Session

_RESULT_COLUMNS = (columns.PLAYER, columns.SCORE, columns.GIVEN_AWAY)


async def daily_game(session: Session) -> Chair | None:
    chair = await session.hall.matchmaking.daily(session.caller)
    if chair is None:
        await daily_tables(session, note=HAD_TODAYS)
    return chair


async def daily_tables(session: Session, day: str = "", note: str = "") -> None:
    """Given the `day` of a game that has just ended, it opens at how that did in its race."""
    hall, records, me = session.hall, session.hall.records, session.player.id
    has_raced = bool(day) and await hall.records.regatta.result(day, me) is not None
    day = day or hall.today
    open_game = partial(review_entry, session)

    def ranked(label: str, fetch: Fetch[Entry]) -> Tab[Entry]:
        shown = (columns.RANK, *_RESULT_COLUMNS)
        return Tab(label, fetch, _result_row, shown, open_game, "review")

    async def report(start: int, count: int) -> list[Item]:
        return (await race_report(session, day))[start : start + count]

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
            (columns.RANK, columns.PLAYER, columns.STREAK, columns.BEST),
            lambda streak: profile(session, streak.player),
            "profile",
        ),
        Tab[Item]("My race", report, lambda _, item: item),
    ]
    extras = {key("R", "Regatta"): partial(regatta_of, session, month_of(day))}
    pager = Pager("Daily game", tabs, day, extras, note)
    if has_raced:
        pager.turn_to(len(tabs) - 1)
    await pager.browse(session)


def _result_row(first: int | str, entry: Entry) -> Row:
    return Row((first, entry.name, entry.score, tenths(entry.given_away)))
