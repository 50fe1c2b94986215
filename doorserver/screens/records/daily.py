"""The daily game, its tables, and the report on a caller's own race."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any

from doorserver.hall.tables import Chair
from doorserver.model.coaching import Grade
from doorserver.model.regatta import RaceResult, month_of, name_of_month
from doorserver.model.rows import HighScore, Streak
from doorserver.pages import columns
from doorserver.pages.blocks import Blocks, Item, Paragraph, Row, Rows, Shared
from doorserver.pages.keys import key
from doorserver.screens.records import regatta
from doorserver.screens.records.profile import players_tab
from doorserver.screens.records.review import games_tab
from doorserver.screens.widgets.pager import Pager, Tab, as_it_is
from doorserver.screens.wording import tenths
from doorserver.session import Session
from doorserver.text import counted

_MARKS = {Grade.BEST: "#", Grade.FINE: "+", Grade.SLIP: "o", Grade.BLUNDER: "x"}
_LEGEND = ", ".join(f"{mark} {grade.value}" for grade, mark in _MARKS.items())
_NEIGHBOURS = 4  # in the standings, the caller among them
_NO_RESULT = "You have no result in this race."
_SECRET = "The bots' scores show when you have finished it, or the day is over."
_RANKED_COLUMNS = (columns.RANK, columns.PLAYER, columns.SCORE, columns.GIVEN_AWAY)
_CHAMPION_COLUMNS = (columns.DAY, columns.PLAYER, columns.SCORE, columns.GIVEN_AWAY)
_STREAK_COLUMNS = (columns.RANK, columns.PLAYER, columns.STREAK, columns.BEST)


async def daily_game(session: Session) -> Chair | None:
    chair = await session.hall.matchmaking.daily(session.caller)
    if chair is None:
        await daily_tables(session, note=regatta.HAD_TODAYS)
    return chair


async def daily_tables(session: Session, day: str = "", note: str = "") -> None:
    """Show the daily tables. Given the `day` of a game just ended, they open at its race."""
    hall, records, me = session.hall, session.hall.records, session.player.id
    has_raced = bool(day) and await hall.records.regatta.result(day, me) is not None
    day = day or hall.today
    by_score, by_skill = partial(records.daily_scores, day), partial(records.daily_skill, day)
    tabs: list[Tab[Any]] = [
        games_tab(session, "By score", by_score, _result_row, _RANKED_COLUMNS),
        games_tab(session, "By skill", by_skill, _result_row, _RANKED_COLUMNS),
        games_tab(session, "Champions", records.daily_champions, _champion_row, _CHAMPION_COLUMNS),
        players_tab(session, "Streaks", records.streaks, _streak_row, _STREAK_COLUMNS),
        _my_race(session, day),
    ]
    extras = {key("R", "Regatta"): partial(regatta.regatta_of, session, month_of(day))}
    await Pager("Daily game", tabs, day, extras, note).browse(session, -1 if has_raced else 0)


def _result_row(first: int | str, entry: HighScore) -> Row:
    return Row((first, entry.name, entry.score, tenths(entry.given_away)))


def _champion_row(_: int, entry: HighScore) -> Row:
    return _result_row(entry.day, entry)


def _streak_row(rank: int, streak: Streak) -> Row:
    return Row((rank, streak.name, streak.days, streak.best))


def _my_race(session: Session, day: str) -> Tab[Item]:
    grades = ""  # kept from page to page, as they take a review of the whole game

    async def fetch(start: int, count: int) -> list[Item]:
        nonlocal grades
        grades = grades or await _grades(session, day)
        return (await _race_report(session, day, grades))[start : start + count]

    return Tab("My race", fetch, as_it_is)


async def _grades(session: Session, day: str) -> str:
    """The caller's accuracy and a mark for each turn, in ASCII, which every terminal can show.

    Others have yet to play these dice, so a turn shows only the grade of its worst choice.
    """
    hall = session.hall
    record = await hall.records.daily_played_out(session.player.id, day)
    if not (record and hall.coach.ready(record.setup.terms.rules)):
        return ""
    [review] = await hall.coach.review(record)
    turns = groupby(review.decisions, lambda decision: decision.game.round)
    worst = (max(turn, key=lambda decision: decision.cost) for _, turn in turns)
    marks = "".join(_MARKS[decision.grade] for decision in worst)
    return f"Accuracy {review.accuracy}%: {marks} ({_LEGEND})"


async def _race_report(session: Session, day: str, grades: str) -> list[Item]:
    races, viewer = session.hall.records.regatta, session.player.id
    await races.catch_up(viewer)
    mine, fleet = await races.result(day, viewer), await races.fleet(day, viewer)
    if mine is None:
        return [Paragraph(_NO_RESULT), _table(fleet, viewer) if fleet else Paragraph(_SECRET)]
    if not mine.place:
        return [Paragraph(f"You finished with {mine.score}. The race is still being scored.")]
    leader = await races.race(day, viewer, 0, 1)
    place, points = regatta.finish_words(mine), counted(mine.points, "point")
    result = f"Yacht-Zee! daily game, {mine.day}: scored {mine.score}, {place}"
    return [
        Paragraph(f"You are {place}, for {points}. {_against_the_fleet(mine, fleet)}"),
        Shared(tuple(filter(None, (result, grades, session.page_address)))),
        _table([*leader, mine, *fleet], viewer),
        *await _in_the_month(session, month_of(day)),
    ]


def _against_the_fleet(mine: RaceResult, fleet: Sequence[RaceResult]) -> str:
    beaten = sum(bot.score < mine.score for bot in fleet)
    if not fleet:
        return "The bots are still at sea."
    if beaten == len(fleet):
        return "You beat all three bots!"
    return f"You beat {beaten} of the bots." if beaten else "The bots held you off."


def _table(finishers: Sequence[RaceResult], viewer: int) -> Rows:
    ranked = sorted(dict.fromkeys(finishers), key=lambda boat: -boat.score)
    rows = tuple(regatta.finisher_row(boat, viewer) for boat in ranked)
    return Rows(regatta.FINISHER_COLUMNS, rows)


async def _in_the_month(session: Session, month: str) -> list[Item]:
    races, viewer = session.hall.records.regatta, session.player.id
    if not (own := await races.standing(month, viewer)):
        return []
    near = await races.standings(month, viewer, max(0, own.place - _NEIGHBOURS), _NEIGHBOURS)
    lead = Paragraph(f"In {name_of_month(month)}'s Regatta you are {regatta.standing_words(own)}.")
    boats = Rows(regatta.BOAT_COLUMNS, tuple(regatta.boat_row(boat, viewer) for boat in near))
    return [Blocks((lead, boats))]
