"""The high scores as JSON, and as a plain page."""

import json
from collections.abc import Collection
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple
from urllib.parse import parse_qsl

from doorserver.errors import Refused
from doorserver.hall.hall import Hall
from doorserver.model.rows import PERIODS, Entry
from doorserver.rules.rulesets import RULESETS

LONGEST = 100  # anybody may ask, and the game waits while the answer is written
_HEADINGS = {"all": "All time", "month": "This month", "day": "Today"}
_PAGE = Template((files(__package__) / "scores.html").read_text("utf-8"))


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
        _table(_HEADINGS[period], await _entries(hall, asked, period))
        for period in ([asked.period] if asked.period else PERIODS)
    ]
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


async def _entries(hall: Hall, asked: _Query, period: str) -> list[Entry]:
    return await hall.records.high_scores(asked.rules, period, 0, asked.top)


def _table(heading: str, entries: list[Entry]) -> str:
    rows = "".join(
        f"<tr><td>{it.rank}<td><bdi>{escape(it.name)}</bdi><td>{it.score}<td>{it.day}\n"
        for it in entries
    )
    table = f"<table>\n<tr><th>Rank<th>Name<th>Score<th>Date\n{rows}</table>"
    return f"<h2>{heading}</h2>\n{table if entries else '<p>None yet.</p>'}"
