"""What each bulletin says. They are public, so they hold nothing of the bots in an open race."""

from collections.abc import Iterable, Sequence

from doorserver.clock import local
from doorserver.hall.hall import Hall
from doorserver.hall.records.regatta import ANYONE
from doorserver.model.names import column, short
from doorserver.model.players import ASCII, CP437, PROVISIONAL
from doorserver.model.regatta import RACES_COUNTED, month_of, name_of_month, name_of_realm
from doorserver.model.rows import HighScore
from doorserver.term.caps import TerminalCaps
from doorserver.term.charset import encode
from doorserver.term.frame import Line, line
from doorserver.term.painter import as_ansi
from doorserver.term.style import BLUE, CYAN, DARK, GREY, LIGHT_CYAN, WHITE, YELLOW, on
from doorserver.text import counted

LISTED = 12  # entries in a bulletin of one list, but for the top scores
_BOATS, _BOARDS, _LAST_RACE = 8, 3, 5  # so that a bulletin of two lists fits a screen too
_WIDTH = 60
_MARGIN = " " * 9
_RULE = line(BLUE, "─" * _WIDTH)


async def as_files(hall: Hall) -> dict[str, bytes]:
    """Each bulletin in colour and in plain text, by its file's name."""
    files = {}
    for name, lines in (await _pages(hall)).items():
        files[f"yachtzee-{name}.ans"] = as_ansi(lines, TerminalCaps.of(CP437))
        plain = (encode(row.cells, ASCII).rstrip() + b"\r\n" for row in lines)
        files[f"yachtzee-{name}.asc"] = b"".join(plain)
    return files


async def _pages(hall: Hall) -> dict[str, list[Line]]:
    return {
        **await _high_scores(hall),
        "daily": await _daily(hall),
        "regatta": await _regatta(hall),
        "ratings": await _ratings(hall),
        "events": _games_nights(hall),
    }


async def _high_scores(hall: Hall) -> dict[str, list[Line]]:
    today, scores = hall.today, hall.records.high_scores
    rules, places = hall.config.game.rules, hall.config.game.top_scores
    lists = {
        "top": (f"Top {places} of all time", await scores(rules, "all", 0, places)),
        "today": (f"Best of today, {today}", await scores(rules, "day", 0, LISTED)),
        "month": (f"Best of the month, {month_of(today)}", await scores(rules, "month", 0, LISTED)),
        "champions": ("Past champions", await hall.records.champions(rules, 0, LISTED)),
    }
    return {
        name: _page(hall, title, _scores(entries, ranked=name != "champions"), f"{rules} rules")
        for name, (title, entries) in lists.items()
    }


async def _daily(hall: Hall) -> list[Line]:
    today = hall.today
    entries = await hall.records.daily_scores(today, 0, _BOATS)
    rows = (_row(entry.rank, entry.name, entry.score, "") for entry in entries)
    lines = _table(("Rank", "Player", "Score", ""), rows)
    if day := await hall.records.regatta.last_closed():
        race = await hall.records.regatta.race(day, ANYONE, 0, _LAST_RACE)
        rows = (_row(boat.place, boat.name, boat.score, f"{boat.points:8}") for boat in race)
        lines += _table(("Place", f"The race of {day}", "Score", "  Points"), rows)
        if won := next((boat for boat in race if boat.player), None):
            lines.append(line(CYAN, f"{day} winner: ", YELLOW, short(won.name, 40)))
    return _page(hall, f"The daily game, {today}", lines, "The same dice for all, and one try")


async def _regatta(hall: Hall) -> list[Line]:
    regatta, month = hall.records.regatta, month_of(hall.today)
    boats = await regatta.standings(month, ANYONE, 0, _BOATS)
    rows = (_row(boat.place, boat.name, boat.points, f"{boat.races:8}") for boat in boats)
    lines = _table(("Place", "Boat", "Points", "   Races"), rows)
    if boards := await regatta.boards(month, ANYONE, 0, _BOARDS):
        rows = (
            _row(board.place, name_of_realm(board.realm), board.points, f"{board.players:8}")
            for board in boards
        )
        lines += _table(("Place", "Board", "Points", " Players"), rows)
    for won in await regatta.winners(0, 1):
        board = f"{name_of_realm(won.realm)}, {counted(won.realm_points, 'point')}"
        player = f"{short(won.name, 30)}, {counted(won.points, 'point')}"
        lines += [
            line(CYAN, f"{won.month} winner: ", YELLOW, player),
            line(CYAN, f"{'Best board':>14}: ", GREY, board),
        ]
    foot = f"The best {RACES_COUNTED} races count, once they have closed"
    return _page(hall, f"{name_of_month(month)}'s Regatta", lines, foot)


async def _ratings(hall: Hall) -> list[Line]:
    rows = []
    for rank, player in enumerate(await hall.records.ratings(0, LISTED), 1):
        new = " new" if player.rating.provisional else ""
        record = f" {player.won}-{player.drawn}-{player.lost}"
        rows.append(_row(rank, player.name, str(player.rating), f"{new:4}{record:>9}"))
    lines = _table(("Rank", "Player", "Rating", "W-D-L".rjust(13)), rows)
    return _page(hall, "Ratings", lines, f"A rating is new until it rests on {PROVISIONAL} games")


def _games_nights(hall: Hall) -> list[Line]:
    zone, rows = hall.config.board.timezone, []
    for event in hall.matchmaking.gatherings.listed:
        if event.plan.starts and event.is_waiting and event.host:
            when = local(event.plan.starts, zone)
            about = f"{when:%a %d %b %H:%M %Z}, {event.host.name}"
            rows.append(_row(event.entry.code, about, event.plan.games, f"{len(event.members):11}"))
    lines = _table(("Code", "When, and whose", "Games", "  Signed up"), rows)
    return _page(hall, "Games nights", lines, "To sign up, type join and the code in the lobby")


def _scores(entries: Sequence[HighScore], ranked: bool) -> list[Line]:
    rows = []
    for entry in entries:
        first = entry.rank if ranked else month_of(entry.day)
        rows.append(_row(first, entry.name, entry.score, f"  {entry.day}", entry.rank == 1))
    return _table(("Rank" if ranked else "Month", "Player", "Score", "  Date"), rows)


def _row(first: int | str, name: str, figure: int | str, rest: str, leads: bool = False) -> Line:
    ink = YELLOW if leads or first == 1 else GREY
    return line(CYAN, f"{first:>7}  ", ink, column(name, 32), WHITE, f"{figure:>6}", CYAN, rest)


def _table(headings: tuple[str, str, str, str], rows: Iterable[Line]) -> list[Line]:
    first, name, figure, rest = headings
    return [
        line(LIGHT_CYAN, f"{first:>7}  {name:32}{figure:>6}{rest}"),
        _RULE,
        *(list(rows) or [line(GREY, "         None yet.")]),
        _RULE,
    ]


def _page(hall: Hall, title: str, body: Sequence[Line], foot: str) -> list[Line]:
    board = column(hall.config.board.name, _WIDTH - len(title) - 3)
    lines = [
        line(YELLOW | on(BLUE), f" {board} ", WHITE | on(BLUE), title, width=_WIDTH),
        *body,
        line(DARK, f"{foot} ".rjust(_WIDTH)),
    ]
    return [line(), *(line(_MARGIN).overlaid(len(_MARGIN), row) for row in lines)]
