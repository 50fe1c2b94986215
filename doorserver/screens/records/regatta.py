"""The Regatta: its races, its standings and its winners."""

from functools import partial
from typing import Any

from doorserver.errors import Refused
from doorserver.hall.records.regatta import bot_name
from doorserver.model.cues import cue
from doorserver.model.modes import DAILY
from doorserver.model.regatta import (
    BOATS_COUNTED,
    FLEET,
    RACES_COUNTED,
    BoardStanding,
    MonthWinner,
    RaceResult,
    Standing,
    days_of,
    month_of,
    name_of_month,
    name_of_realm,
)
from doorserver.pages import columns
from doorserver.pages.blocks import Item, Paragraph, Row, Rows
from doorserver.pages.keys import key
from doorserver.screens import GoTo
from doorserver.screens.widgets.pager import Pager, Tab, as_it_is, fixed_tab
from doorserver.session import Session
from doorserver.solver.levels import LEVELS
from doorserver.text import counted, ordinal

HAD_TODAYS = "You have had today's game. There is a new one tomorrow."
_RACE_IS_ON = "Today's race is on." + cue(" Press D to sail.")
_SAIL = key("D", "sail today's race", brief="sail")
_UNSCORED_COLUMNS = (columns.BOAT, columns.SCORE, columns.COMMENT)
BOAT_COLUMNS = (columns.PLACE, columns.BOAT, columns.POINTS, columns.RACES, columns.COMMENT)
FINISHER_COLUMNS = (columns.PLACE, columns.BOAT, columns.SCORE, columns.POINTS, columns.COMMENT)
_OWN_RACE_COLUMNS = (columns.DAY, columns.POINTS, columns.SCORE, columns.FINISH)
_SQUADRON_COLUMNS = (columns.PLACE, columns.BOARD, columns.POINTS, columns.PLAYERS)
_TROPHY_COLUMNS = (columns.MONTH, columns.WINNER, columns.POINTS, columns.WINNING_BOARD)

_SCORING = (
    "Each day's daily game is a race, and each month is a Regatta. Everyone gets the same"
    " dice, and so do three bots. Their scores, and the day's points, show once you have"
    " finished or the day is over.",
    "A race gives 1 point for finishing, and 1 for each boat that you beat, bots too. A tie"
    " beats nobody. A game that is resigned, or still unfinished an hour after"
    " midnight, gives nothing.",
    f"Your best {RACES_COUNTED} races count, so you can miss a few days. Of equal points,"
    " the higher total of the month's scores leads.",
    "The bots take places, but never the cup. That goes to the best-placed player when the"
    " month's last race has closed, and their name stays among the winners for good.",
)
_SCORING_OF_BOARDS = f"Boards race too, each by the points of its best {BOATS_COUNTED} players."
_FLEET_AT_SEA = Paragraph(
    "Three bots sail today's race on the same dice as you. Their scores, and the day's points,"
    " show once you have finished."
)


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
    scoring = (*_SCORING, _SCORING_OF_BOARDS) if boards else _SCORING
    tabs: list[Tab[Any]] = [
        _standings(session, month) if begun else fixed_tab("Standings", _starting_line(month)),
        _race(session, "Today", today) if finished else _race_to_sail(session, today),
        _own_races(session),
        *boards,
        _winners(session, bool(boards)),
        fixed_tab("Scoring", [Paragraph(text) for text in scoring]),
    ]
    own = await hall.records.regatta.standing(month, me)
    note = f"You are {standing_words(own)}. " if own else ""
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


def _starting_line(month: str) -> tuple[Item, ...]:
    """What is shown in place of standings that have nobody in them yet."""
    bots = tuple(Row((LEVELS[level].name, LEVELS[level].blurb)) for level in FLEET)
    return (
        Paragraph(f"{name_of_month(month)}'s Regatta is wide open: no race has been counted yet."),
        Paragraph(
            "Each day's daily game is a race. You get a point for finishing, and one for each boat"
            " that you beat. Three bots sail on the same dice as you, so there is always a fleet."
        ),
        Rows((columns.FLEET_BOT, columns.TEXT), bots),
        Paragraph("The month's best player takes the cup, and is named here for good."),
    )


def _standings(session: Session, month: str) -> Tab[Standing]:
    me = session.player.id
    fetch = partial(session.hall.records.regatta.standings, month, me)
    return Tab("Standings", fetch, lambda _, boat: boat_row(boat, me), BOAT_COLUMNS)


def _race(session: Session, label: str, day: str) -> Tab[RaceResult]:
    me = session.player.id
    fetch = partial(session.hall.records.regatta.race, day, me)
    return Tab(label, fetch, lambda _, finisher: finisher_row(finisher, me), FINISHER_COLUMNS)


def _race_to_sail(session: Session, day: str) -> Tab[Item]:
    """Today's race for one who has not finished it: no bot's score, no places, and why."""
    bots = [Row((bot_name(level), "", "at sea")) for level in FLEET]

    async def fetch(start: int, count: int) -> list[Item]:
        entries = await session.hall.records.daily_scores(day, max(0, start - len(bots)), count)
        players = (Row((entry.name, entry.score, "")) for entry in entries)
        items: list[Item] = [*bots[start:], *players, _FLEET_AT_SEA]
        return items[:count]

    return Tab("Today", fetch, as_it_is, _UNSCORED_COLUMNS)


def _own_races(session: Session) -> Tab[RaceResult]:
    async def open_race(own: RaceResult) -> None:
        await Pager("Regatta race", [_race(session, "Race", own.day)], own.day).browse(session)

    return Tab(
        "My races",
        partial(session.hall.records.regatta.races_of, session.player.id),
        _own_race_row,
        _OWN_RACE_COLUMNS,
        open_race,
        "see",
        "Each daily game that you finish will stand here.",
    )


async def _boards(session: Session, month: str) -> list[Tab[BoardStanding]]:
    """The tab of the boards' own race, if there are several boards."""

    def row(_: int, board: BoardStanding) -> Row:
        return Row((board.place, name_of_realm(board.realm), board.points, board.players))

    fetch = partial(session.hall.records.regatta.boards, month, session.player.id)
    empty = "Boards race too, each by its best three players."
    tab = Tab("Boards", fetch, row, _SQUADRON_COLUMNS, empty=empty)
    return [tab] if await session.hall.records.has_several_boards() else []


def _winners(session: Session, of_boards: bool) -> Tab[MonthWinner]:
    def row(_: int, trophy: MonthWinner) -> Row:
        board = [name_of_realm(trophy.realm)] if of_boards else []
        return Row((trophy.month, trophy.name, trophy.points, *board))

    return Tab(
        "Winners",
        session.hall.records.regatta.winners,
        row,
        _TROPHY_COLUMNS if of_boards else _TROPHY_COLUMNS[:-1],
        lambda trophy: regatta_of(session, trophy.month),
        "see",
        "Nobody has won a Regatta yet. The first name here could be yours.",
    )


def boat_row(boat: Standing, viewer: int) -> Row:
    mark = "you" if boat.player == viewer else ""
    return Row((boat.place, boat.name, boat.points, boat.races, mark))


def finisher_row(finisher: RaceResult, viewer: int) -> Row:
    mark = "you" if finisher.player == viewer else ""
    return Row((finisher.place or "", finisher.name, finisher.score, finisher.points or "", mark))


def _own_race_row(_: int, own: RaceResult) -> Row:
    return Row((own.day, own.points or "", own.score, finish_words(own) if own.place else ""))


def finish_words(finisher: RaceResult) -> str:
    return f"{ordinal(finisher.place)} of {finisher.boats}"


def standing_words(boat: Standing) -> str:
    return f"{ordinal(boat.place)}, with {counted(boat.points, 'point')}"
