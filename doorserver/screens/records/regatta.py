"""The Regatta: its races, its standings and its winners."""

from functools import partial
from typing import Any

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.records.regatta import bot_name
from doorserver.model.cues import cue
from doorserver.model.modes import DAILY
from doorserver.model.regatta import (
    FLEET,
    Boat,
    Finisher,
    Squadron,
    Trophy,
    days_of,
    month_of,
    name_of_month,
)
from doorserver.pages import columns
from doorserver.pages.blocks import Item, Row
from doorserver.pages.keys import key
from doorserver.screens import GoTo
from doorserver.screens.records import regatta_words as words
from doorserver.screens.widgets.pager import Pager, Tab, fixed_tab
from doorserver.session import Session

HAD_TODAYS = "You have had today's game. There is a new one tomorrow."
_RACE_IS_ON = "Today's race is on." + cue(" Press D to sail.")
_SAIL = key("D", "sail today's race", brief="sail")
_UNSCORED_COLUMNS = (columns.BOAT, columns.SCORE, columns.COMMENT)


async def regatta_of(session: Session, month: str) -> None:
    if month == month_of(session.hall.today):
        await regatta(session)
        return
    tabs: list[Tab[Any]] = [_standings(session, month), *await _boards(session, month)]
    await Pager("Past Regatta", tabs, f"{name_of_month(month)} {month[:4]}").browse(session)


async def regatta(session: Session) -> None:
    hall, me, today = session.hall, session.player.id, session.hall.today
    month = month_of(today)
    await hall.records.regatta.catch_up(me)
    finished = await hall.records.regatta.result(today, me) is not None
    begun = await hall.records.regatta.standings(month, me, 0, 1)
    boards = await _boards(session, month)
    tabs: list[Tab[Any]] = [
        _standings(session, month) if begun else fixed_tab("Standings", words.starting_line(month)),
        _race(session, "Today", today) if finished else _race_to_sail(session, today),
        _own_races(session),
        *boards,
        _winners(session, bool(boards)),
        fixed_tab("Scoring", [*words.SCORING, *([words.SCORING_OF_BOARDS] if boards else [])]),
    ]
    own = await hall.records.regatta.standing(month, me)
    note = f"You are {words.standing_words(own)}. " if own else ""
    may_sail = not finished and _may_sail(session)
    if session.player.guest:
        note = "To sail in the Regatta, take a handle in the lobby."
    else:
        note += _RACE_IS_ON if may_sail else "The next race is tomorrow."
    extras = {_SAIL: partial(_sail, session)} if may_sail else {}
    detail = f"{name_of_month(month)}, day {int(today[-2:])} of {days_of(month)[1][-2:]}"
    await Pager("Regatta", tabs, detail, extras, note).browse(session)


def _may_sail(session: Session) -> bool:
    caller, hall = session.caller, session.hall
    if caller.player.guest:
        return False
    has_begun = hall.matchmaking.last_daily(caller) == hall.today
    return not has_begun or hall.tables.latest(caller, DAILY) is not None


async def _sail(session: Session) -> None:
    if chair := await session.hall.matchmaking.daily(session.caller):
        raise GoTo(chair)
    raise Refused(HAD_TODAYS)


def _standings(session: Session, month: str) -> Tab[Boat]:
    me = session.player.id
    return Tab(
        "Standings",
        partial(session.hall.records.regatta.standings, month, me),
        lambda _, boat: words.boat_row(boat, me),
        words.BOAT_COLUMNS,
    )


def _race(session: Session, label: str, day: str) -> Tab[Finisher]:
    me = session.player.id
    return Tab(
        label,
        partial(session.hall.records.regatta.race, day, me),
        lambda _, finisher: words.finisher_row(finisher, me),
        words.FINISHER_COLUMNS,
    )


def _race_to_sail(session: Session, day: str) -> Tab[Item]:
    """The bots with no scores, the players with no places, and why."""
    bots = [Row((bot_name(level), "", "at sea")) for level in FLEET]

    async def fetch(start: int, count: int) -> list[Item]:
        entries = await session.hall.records.daily_scores(day, max(0, start - len(bots)), count)
        players = (Row((it.name, it.score, "")) for it in entries)
        items: list[Item] = [*bots[start:], *players, words.FLEET_AT_SEA]
        return items[:count]

    return Tab("Today", fetch, lambda _, item: item, _UNSCORED_COLUMNS)


def _own_races(session: Session) -> Tab[Finisher]:
    async def open_race(own: Finisher) -> None:
        await Pager("Regatta race", [_race(session, "Race", own.day)], own.day).browse(session)

    return Tab(
        "My races",
        partial(session.hall.records.regatta.races_of, session.player.id),
        lambda _, own: words.own_race_row(own),
        words.OWN_RACE_COLUMNS,
        open_race,
        "see",
        "Each daily game that you finish will stand here.",
    )


async def _boards(session: Session, month: str) -> list[Tab[Squadron]]:
    fetch = partial(session.hall.records.regatta.boards, month, session.player.id)
    tab = Tab("Boards", fetch, lambda _, it: words.squadron_row(it), words.SQUADRON_COLUMNS)
    tab = evolve(tab, empty="Boards race too, each by its best three players.")
    return [tab] if await session.hall.records.has_several_boards() else []


def _winners(session: Session, of_boards: bool) -> Tab[Trophy]:
    return Tab(
        "Winners",
        session.hall.records.regatta.winners,
        lambda _, trophy: words.trophy_row(trophy, of_boards),
        words.TROPHY_COLUMNS if of_boards else words.TROPHY_COLUMNS[:-1],
        lambda trophy: regatta_of(session, trophy.month),
        "see",
        "Nobody has won a Regatta yet. The first name here could be yours.",
    )
