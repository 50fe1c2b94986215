"""The daily game, and its tables."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any

from doorserver.hall.records.regatta import Regatta
from doorserver.hall.tables import Chair
from doorserver.model.coaching import Grade
from doorserver.model.regatta import Finisher, month_of, name_of_month
from doorserver.model.rows import Entry, Streak
from doorserver.pages import columns
from doorserver.pages.blocks import Blocks, Item, Paragraph, Row, Rows, Shared
from doorserver.pages.keys import key
from doorserver.screens.records import regatta_words as words
from doorserver.screens.records.profile import profile
from doorserver.screens.records.regatta import HAD_TODAYS, regatta_of
from doorserver.screens.records.regatta_words import finish_words
from doorserver.screens.records.review import review_entry
from doorserver.screens.widgets.pager import Fetch, Pager, Tab
from doorserver.screens.wording import tenths
from doorserver.session import Session
from doorserver.text import counted

_MARKS = {Grade.BEST: "#", Grade.FINE: "+", Grade.SLIP: "o", Grade.BLUNDER: "x"}
_LEGEND = ", ".join(f"{mark} {grade.value}" for grade, mark in _MARKS.items())


async def shared_result(session: Session, mine: Finisher) -> Shared:
    """Others have yet to play these dice, so a turn shows only the grade of its worst choice.

    It is in ASCII, which every terminal can show.
    """
    hall = session.hall
    lines = [f"Yacht-Zee! daily game, {mine.day}: scored {mine.score}, {finish_words(mine)}"]
    record = await hall.records.daily_played_out(session.player.id, mine.day)
    if record and hall.coach.ready(record.setup.terms.rules):
        [review] = await hall.coach.review(record)
        turns = groupby(review.decisions, lambda it: it.game.round)
        marks = "".join(_MARKS[max(turn, key=lambda it: it.cost).grade] for _, turn in turns)
        lines.append(f"Accuracy {review.accuracy}%: {marks} ({_LEGEND})")
    if session.page_address:
        lines.append(session.page_address)
    return Shared(tuple(lines))


_NEIGHBOURS = 4  # in the standings, the caller among them
_NO_RESULT = "You have no result in this race."
_SECRET = "The bots' scores show when you have finished it, or the day is over."


async def race_report(session: Session, day: str) -> list[Item]:
    regatta, viewer = session.hall.records.regatta, session.player.id
    await regatta.catch_up(viewer)
    mine, fleet = await regatta.result(day, viewer), await regatta.fleet(day, viewer)
    if mine is None:
        return [Paragraph(_NO_RESULT), _table(fleet, viewer) if fleet else Paragraph(_SECRET)]
    if not mine.place:
        return [Paragraph(f"You finished with {mine.score}. The race is still being scored.")]
    leader = await regatta.race(day, viewer, 0, 1)
    return [
        Paragraph(
            f"You are {words.finish_words(mine)}, for {counted(mine.points, 'point')}."
            f" {_against_the_fleet(mine, fleet)}"
        ),
        await shared_result(session, mine),
        _table([*leader, mine, *fleet], viewer),
        *await _in_the_month(regatta, month_of(day), viewer),
    ]


def _against_the_fleet(mine: Finisher, fleet: Sequence[Finisher]) -> str:
    beaten = sum(it.score < mine.score for it in fleet)
    if not fleet:
        return "The bots are still at sea."
    if beaten == len(fleet):
        return "You beat all three bots!"
    return f"You beat {beaten} of the bots." if beaten else "The bots held you off."


def _table(finishers: Sequence[Finisher], viewer: int) -> Rows:
    ranked = sorted(dict.fromkeys(finishers), key=lambda it: -it.score)
    return Rows(words.FINISHER_COLUMNS, tuple(words.finisher_row(it, viewer) for it in ranked))


async def _in_the_month(regatta: Regatta, month: str, viewer: int) -> list[Item]:
    if not (own := await regatta.standing(month, viewer)):
        return []
    near = await regatta.standings(month, viewer, max(0, own.place - _NEIGHBOURS), _NEIGHBOURS)
    lead = Paragraph(f"In {name_of_month(month)}'s Regatta you are {words.standing_words(own)}.")
    boats = Rows(words.BOAT_COLUMNS, tuple(words.boat_row(it, viewer) for it in near))
    return [Blocks((lead, boats))]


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
