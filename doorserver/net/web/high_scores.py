"""The high scores as JSON, and as a plain page that also names the winners."""

import json
from collections.abc import Collection, Iterable, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple
from urllib.parse import parse_qsl

from doorserver.clock import day_after
from doorserver.errors import Refused
from doorserver.hall.hall import Hall
from doorserver.hall.records.regatta import ANYONE
from doorserver.model.regatta import Standing, days_of, month_of, name_of_month, name_of_realm
from doorserver.model.rows import PERIODS, HighScore
from doorserver.rules.rulesets import RULESETS

LONGEST = 100  # anybody may ask, and the game waits while the answer is written
_HEADINGS = {"all": "All time", "month": "This month", "day": "Today"}
_SCORE_HEADINGS = ("Rank", "Name", "Score", "Date")
_PAGE = Template((files(__package__) / "scores.html").read_text("utf-8"))

_Cells = Sequence[int | str]  # the second is a name


class _Query(NamedTuple):
    rules: str
    period: str | None
    top: int


async def as_json(hall: Hall, query: str) -> bytes:
    asked = _parsed(hall, query)
    entries = await _entries(hall, asked, asked.period or "all")
    return (json.dumps([entry.public() for entry in entries], indent=2) + "\n").encode()


async def as_page(hall: Hall, query: str) -> bytes:
    asked = _parsed(hall, query)
    tables = [
        _table(
            f"{_HEADINGS[period]}, {asked.rules}",
            _SCORE_HEADINGS,
            map(_cells, await _entries(hall, asked, period)),
        )
        for period in ([asked.period] if asked.period else PERIODS)
    ]
    if not asked.period:
        tables += await _winners(hall, asked.top)
    links = [
        f"<b>{rules}</b>" if rules == asked.rules else f'<a href="scores?rules={rules}">{rules}</a>'
        for rules in RULESETS
    ]
    board = escape(hall.config.board.name)
    return _PAGE.substitute(board=board, links=" ".join(links), tables="\n".join(tables)).encode()


def _parsed(hall: Hall, query: str) -> _Query:
    given, game = dict(parse_qsl(query, keep_blank_values=True)), hall.config.game

    def one_of(name: str, choices: Collection[str]) -> str | None:
        if name in given and given[name] not in choices:
            raise Refused(f"{name} must be one of: {', '.join(choices)}.")
        return given.get(name)

    top = given.get("top", str(game.top_scores))
    if top not in map(str, range(1, LONGEST + 1)):
        raise Refused(f"top must be from 1 to {LONGEST}.")
    rules = one_of("rules", RULESETS) or game.rules
    return _Query(rules, one_of("period", PERIODS), int(top))


async def _entries(hall: Hall, asked: _Query, period: str) -> list[HighScore]:
    return await hall.records.high_scores(asked.rules, period, 0, asked.top)


async def _winners(hall: Hall, top: int) -> list[str]:
    regatta, month = hall.records.regatta, month_of(hall.today)
    last_month = month_of(day_after(days_of(month)[0], -1))
    todays = await hall.records.daily_scores(hall.today, 0, top)
    boats = await regatta.standings(month, ANYONE, 0, top)
    past_boats = await regatta.standings(last_month, ANYONE, 0, top)
    trophies, days = await regatta.winners(0, top), await regatta.daily_winners(top)
    return [
        _table("Today's daily game", _SCORE_HEADINGS, map(_cells, todays)),
        _standings(f"{name_of_month(month)}'s Regatta so far", boats),
        _standings(f"{name_of_month(last_month)}'s Regatta", past_boats) if past_boats else "",
        _table(
            "Regatta winners",
            ("Month", "Name", "Points"),
            ((won.month, won.name, won.points) for won in trophies),
        ),
        _table(
            "Winning boards",
            ("Month", "Board", "Points"),
            ((won.month, name_of_realm(won.realm), won.realm_points) for won in trophies),
        ),
        _table(
            "Daily game winners",
            ("Date", "Name", "Score"),
            ((won.day, won.name, won.score) for won in days),
        ),
    ]


def _standings(title: str, boats: Iterable[Standing]) -> str:
    rows = ((boat.place, boat.name, boat.points, boat.races) for boat in boats)
    return _table(title, ("Place", "Boat", "Points", "Races"), rows)


def _cells(entry: HighScore) -> _Cells:
    return entry.rank, entry.name, entry.score, entry.day


def _table(title: str, headings: Sequence[str], rows: Iterable[_Cells]) -> str:
    body = "".join(map(_row, rows))
    table = f"<table>\n<tr><th>{'<th>'.join(headings)}\n{body}</table>"
    return f"<h2>{title}</h2>\n{table if body else '<p>None yet.</p>'}"


def _row(cells: _Cells) -> str:
    first, name, *rest = (escape(str(cell)) for cell in cells)
    return f"<tr><td>{first}<td><bdi>{name}</bdi><td>{'<td>'.join(rest)}\n"
