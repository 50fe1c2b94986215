"""What every part of the hall needs."""

import sqlite3
from collections.abc import Callable
from typing import Concatenate, ParamSpec

from attrs import Factory, define

from doorserver.clock import Clock, day_of
from doorserver.config.settings import Config
from doorserver.hall.changes import Crowd
from doorserver.hall.chores import Chores, log_fault
from doorserver.store.daily import first_open_day
from doorserver.store.database import Database

P = ParamSpec("P")


@define(eq=False)
class House:
    config: Config  # replaced on a reload, so never kept
    db: Database
    clock: Clock
    chores: Chores = Factory(Chores)
    lobby: Crowd = Factory(Crowd)  # anything that the lobby shows has changed

    @property
    def today(self) -> str:
        return day_of(self.clock.now(), self.config.board.timezone)

    @property
    def open_from(self) -> str:
        return first_open_day(self.clock.now(), self.config.board.timezone)

    def jot(
        self,
        change: Callable[Concatenate[sqlite3.Connection, P], None],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Write something that nobody waits for."""
        self.db.write(change, *args, **kwargs).add_done_callback(log_fault)
