"""Score bulletins for the board to show, as .ans and .asc files."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from doorserver.clock import Timer
from doorserver.config.settings import Config
from doorserver.errors import Refused
from doorserver.hall.hall import Hall
from doorserver.model.charsets import ASCII, CP437
from doorserver.model.rows import Entry
from doorserver.names import column
from doorserver.term.charset import encode
from doorserver.term.frame import Line, line
from doorserver.term.look import Look
from doorserver.term.painter import as_ansi
from doorserver.term.style import BLUE, CYAN, DARK, GREY, LIGHT_CYAN, WHITE, YELLOW, on

LISTED = 12  # entries in each bulletin but the first
_WIDTH = 60
_MARGIN = " " * 9
_REST_SECONDS = 1
# Boards expand |07, @CODE@ and %UN. This goes over the finished bytes, as a charset's nearest
# letter can be one of these where the name had none.
_DEFUSED = bytes.maketrans(b"|@%", b"!a/")
log = logging.getLogger(__name__)


class Bulletins:
    """Follows the scores, the config and the turn of the day."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._due = asyncio.Event()
        self._day = ""
        self._timer: Timer | None = None
        self._writing = asyncio.Lock()
        hall.records.topic.watchers.add(self._due.set)

    async def follow(self) -> None:
        if not self._timer:
            self._tick()
        self._due.set()
        while await self._due.wait():
            await self._write_if_due()
            await asyncio.sleep(_REST_SECONDS)

    async def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        await self._write_if_due()

    def _tick(self) -> None:
        clock = self._hall.clock
        self._timer = clock.later(60 - clock.now() % 60, self._tick)
        if self._day != (today := self._hall.today):
            self._day = today
            self._due.set()

    async def _write_if_due(self) -> None:
        async with self._writing:
            hall, due = self._hall, self._due.is_set()
            self._due.clear()
            if due and (directory := hall.config.bulletins.directory):
                with suppress(Refused):
                    pages = await _pages(hall)
                    await asyncio.to_thread(_save, directory, pages)


async def _pages(hall: Hall) -> dict[str, list[Line]]:
    config, today, scores = hall.config, hall.today, hall.records.high_scores
    rules, places = config.game.rules, config.game.top_scores
    lists = {
        "top": (f"Top {places} of all time", await scores(rules, "all", 0, places)),
        "today": (f"Best of today, {today}", await scores(rules, "day", 0, LISTED)),
        "month": (f"Best of the month, {today[:7]}", await scores(rules, "month", 0, LISTED)),
        "champions": ("Past champions", await hall.records.champions(rules, 0, LISTED)),
    }
    return {
        name: _page(config, title, entries, ranked=name != "champions")
        for name, (title, entries) in lists.items()
    }


def _page(config: Config, title: str, entries: Sequence[Entry], ranked: bool) -> list[Line]:
    board = column(config.board.name, _WIDTH - len(title) - 3)
    rule = line(BLUE, "─" * _WIDTH)
    rows = [
        line(
            *(CYAN, f"{entry.rank:7}  " if ranked else f"{entry.day[:7]}  "),
            *(YELLOW if entry.rank == 1 else GREY, column(entry.name, 32)),
            *(WHITE, f"{entry.score:6}", CYAN, f"  {entry.day}"),
        )
        for entry in entries
    ]
    lines = [
        line(YELLOW | on(BLUE), f" {board} ", WHITE | on(BLUE), title, width=_WIDTH),
        line(LIGHT_CYAN, f"{'Rank' if ranked else 'Month':>7}  {'Player':32}{'Score':>6}  Date"),
        rule,
        *(rows or [line(GREY, "         None yet.")]),
        rule,
        line(DARK, f"{config.game.rules} rules ".rjust(_WIDTH)),
    ]
    return [line(), *(line(_MARGIN, *it.parts()) for it in lines)]


def _save(directory: Path, pages: dict[str, list[Line]]) -> None:
    try:
        directory.mkdir(parents=True, exist_ok=True)
        for name, lines in pages.items():
            plain = b"".join(encode(it.cells, ASCII).rstrip() + b"\r\n" for it in lines)
            for suffix, content in ((".ans", as_ansi(lines, Look.of(CP437))), (".asc", plain)):
                _replace(directory / f"yachtzee-{name}{suffix}", content.translate(_DEFUSED))
    except OSError as error:
        log.error("cannot write the bulletins in %s: %s", directory, error.strerror)


def _replace(path: Path, content: bytes) -> None:
    """Boards announce a bulletin as new by its date, so one that is the same is left alone."""
    if path.is_file() and path.read_bytes() == content:
        return
    draft = path.with_name(f".{path.name}.new")
    draft.write_bytes(content)
    draft.chmod(0o644)  # the board may run as another user
    draft.replace(path)
