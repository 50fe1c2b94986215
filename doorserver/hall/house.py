"""What every part of the hall needs."""

from attrs import Factory, define

from doorserver.clock import Clock, day_of
from doorserver.config.settings import Config
from doorserver.hall.changes import Crowd
from doorserver.hall.chores import Chores
from doorserver.store.database import Database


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
