"""What every part of the hall needs."""

import sqlite3
from collections.abc import Callable
from itertools import count
from typing import Concatenate, ParamSpec

from doorserver.clock import Clock
from doorserver.config.settings import Config
from doorserver.hall.calendar import Calendar
from doorserver.hall.tasks import Tasks, log_fault
from doorserver.hall.topics import CrowdTopic
from doorserver.model.games import Setup
from doorserver.model.modes import Seed
from doorserver.model.rows import OWN_NUMBERS
from doorserver.store import daily
from doorserver.store.database import Database

P = ParamSpec("P")


class TableNumbers:
    """The lobby's table numbers. Each stays with a waiting table, and then with its game."""

    def __init__(self) -> None:
        self._holders: dict[int, object] = {}

    def take(self, holder: object, wanted: int = 0) -> int:
        """Take `wanted`, even from another holder; or else the lowest number that is free."""
        free = (n for n in count(1) if n not in self._holders and n not in OWN_NUMBERS)
        number = wanted or next(free)
        self._holders[number] = holder
        return number

    def give_up(self, number: int, holder: object) -> None:
        if self._holders.get(number) is holder:
            del self._holders[number]


class Context:
    def __init__(self, config: Config, db: Database, clock: Clock) -> None:
        self.config = config  # replaced on a reload, so never kept
        self.db, self.clock = db, clock
        self.for_doors = False  # a door has started this server, and will again when it is needed
        self.tasks = Tasks(clock)
        self.lobby = CrowdTopic(clock)  # anything that the lobby shows has changed
        self.numbers = TableNumbers()
        self.sheets_in_play: set[str] = set()  # of the events' games that somebody has yet to end
        self.calendar = Calendar(
            clock,
            lambda: self.config.board.timezone,
            lambda day: self.write_later(daily.close, day),
        )

    @property
    def today(self) -> str:
        return self.calendar.today

    def is_sealed(self, setup: Setup) -> bool:
        """Whether a game's dice are secret, as others may still be playing them."""
        if setup.terms.mode.seed is Seed.THE_DAYS:
            return self.calendar.counts(setup.day)
        return setup.terms.sheet in self.sheets_in_play

    def is_too_late(self, setup: Setup) -> bool:
        return setup.terms.mode.seed is Seed.THE_DAYS and not self.calendar.counts(setup.day)

    def write_later(
        self,
        change: Callable[Concatenate[sqlite3.Connection, P], None],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Write something that nobody waits for."""
        self.db.write(change, *args, **kwargs).add_done_callback(log_fault)
