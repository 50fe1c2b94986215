"""The hall: its parts put together, and callers coming and going."""

import logging
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from doorserver.clock import Clock
from doorserver.config.settings import Config
from doorserver.errors import Refused
from doorserver.hall.accounts import Accounts
from doorserver.hall.callers import Caller, Online
from doorserver.hall.coach import Coach
from doorserver.hall.house import House
from doorserver.hall.leaders import Leaders
from doorserver.hall.limits import Limits
from doorserver.hall.lobby import Lobby
from doorserver.hall.offers import Offers
from doorserver.hall.room import Room
from doorserver.hall.table import Table
from doorserver.hall.tables import Tables
from doorserver.hall.talk import TALK_LIMIT, Remark
from doorserver.store import players
from doorserver.store.database import Database, Unavailable
from doorserver.store.players import Options
from doorserver.text import clean

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, config: Config, db: Database, clock: Clock, solver_tables: Path) -> None:
        self.house = house = House(config, db, clock)
        self.db, self.clock = db, clock
        self.online: Online = {}
        self.limits = Limits(house)
        self.accounts = Accounts(house, self.limits)
        self.coach = Coach(house, solver_tables)
        self.leaders = Leaders(house, self.coach)
        self.tables = Tables(house, self.online, self.limits, self.coach, self._finishing)
        self.umpire = self.tables.umpire
        self.offers = Offers(house, self.online, self.limits, self.tables)
        self.lobby = Lobby(house, self.online, self.offers, self.tables)

    @property
    def config(self) -> Config:
        return self.house.config

    async def open(self) -> None:
        self.limits.banned = await self.db.read(players.banned_networks)
        await self.leaders.refresh()
        await self.tables.restore()
        self.house.chores.start(self.coach.prepare())
        self.house.chores.start(self.leaders.keep_reviewing())

    async def close(self) -> None:
        self.tables.close()
        await self.house.chores.close()
        self.tables.close()
        self.coach.close()
        self.accounts.close()

    async def arrive(self, caller: Caller) -> None:
        """Let a caller in, in place of any earlier call of theirs. Match it with `depart`."""
        player = caller.player
        if player.banned:
            raise Refused("You are banned from this board.")
        if earlier := self.online.get(player.id):
            earlier.line.end("You have called in again elsewhere, so this call is over.")
            self.offers.hung_up(earlier)
        self.online[player.id] = caller
        self.lobby.topic.changed()
        log.info("%r is on, by %s %s", player.name, caller.way, caller.address)
        if not player.guest:
            self.house.chores.start(self._note_call(player.id))
            await self.tables.load_for(player.id)

    def depart(self, caller: Caller) -> None:
        player = caller.player
        if self.online.get(player.id) is caller:
            del self.online[player.id]
            self.offers.hung_up(caller)
            self.tables.let_go(player.id)
            self.lobby.topic.changed()
            log.info("%r has left", player.name)

    def set_doing(self, caller: Caller, doing: str) -> None:
        if caller.doing != doing:
            caller.doing = doing
            self.lobby.topic.changed()

    async def set_options(self, caller: Caller, options: Options) -> None:
        caller.player = evolve(caller.player, options=options)
        if not caller.player.guest:
            await self.db.write(players.set_options, caller.player.id, options)

    async def say(self, caller: Caller, text: str, room: Room | None = None) -> None:
        """Talk at a table, or in the lobby."""
        if text := clean(text)[:TALK_LIMIT]:
            self.limits.talk(caller.player.id)
            remark = Remark(text, caller.player.name, caller.player.id)
            if room:
                room.add(remark)
            else:
                self.lobby.post(remark)

    async def _note_call(self, player: int) -> None:
        with suppress(Unavailable):
            await self.db.write(players.set_last_call, player, self.clock.now())

    async def _finishing(self, table: Table) -> None:
        await self.leaders.refresh(table.game.rules.id)
