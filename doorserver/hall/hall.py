"""The hall: its six services put together, and what concerns several of them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from doorserver.config.settings import Config
from doorserver.hall.admin import Admin
from doorserver.hall.admin.handlers import Handlers
from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.inbox import Inbox
from doorserver.hall.lobby import Lobby
from doorserver.hall.matchmaking import Matchmaking
from doorserver.hall.players import Players
from doorserver.hall.players.callers import Caller
from doorserver.hall.records import Records
from doorserver.hall.tables import Tables
from doorserver.hall.timekeeper import Timekeeper
from doorserver.model.players import Changed, Player
from doorserver.store.database import Unavailable


class Hall:
    """All that callers share. Each service owns its state, and knows only those made before it."""

    def __init__(self, context: Context, solver_tables: Path) -> None:
        self._context, self.clock = context, context.clock
        self._timekeeper = Timekeeper(context)
        self.coach = coach = Coach(context, solver_tables)
        self.players = players = Players(context, self._follow, self._vacate)
        self.inbox = inbox = Inbox(context, players)
        self.records = records = Records(context, inbox, players.online, coach)
        self.tables = tables = Tables(context, players, inbox, records, coach)
        self.matchmaking = Matchmaking(context, players, inbox, records, tables)
        self.admin = Admin(Handlers(context, players, inbox, records))
        self.online: Mapping[int, Caller] = players.online
        self.lobby = Lobby(context, players.online, inbox, records, tables, self.matchmaking)
        self.addresses: Callable[[], list[tuple[str, str, int]]] = list  # way, host and port

    @property
    def config(self) -> Config:
        return self._context.config

    @property
    def today(self) -> str:
        return self._context.today

    async def open(self) -> None:
        await self._timekeeper.resume()
        await self.players.limits.load()
        await self.players.members.load()
        await self.players.guests.load()
        await self.inbox.wall.load()
        await self.records.refresh()
        await self.records.ships_log.load()
        await self.tables.loaded.restore()
        await self.matchmaking.gatherings.load()
        self._context.tasks.begin()

    async def reconfigure(self, config: Config) -> None:
        self._context.calendar.catch_up()  # by the old time zone
        self._context.config = config
        self.players.guests.look_for_the_expired()
        await self.records.refresh()

    async def idle(self) -> None:
        """Wait until all the background work that is due has been done, and saved."""
        await self._context.tasks.idle()
        while self._context.db.is_writing:
            await self._context.db.caught_up(None)
            await self._context.tasks.idle()

    async def close(self) -> None:
        if self._context.tasks.running:
            self._timekeeper.stop()
        self.tables.loaded.save_holds()
        await self._context.tasks.close()
        self.coach.close()
        self.players.accounts.close()

    async def arrive(self, caller: Caller, proved: Player) -> None:
        """Let a caller in. Match it with `depart`, even if it raises Refused."""
        await self.players.arrive(caller, proved)
        await self._load_for(caller, quietly=True)
        self.matchmaking.offers.connection_changed(caller.presence)

    def depart(self, caller: Caller, *, dropped: bool = False) -> None:
        """End a call. A player whose connection has `dropped` is expected back."""
        if caller.presence.caller is caller:
            self.players.depart(caller)
            if dropped:
                self.matchmaking.offers.connection_changed(caller.presence)
            else:
                self.matchmaking.offers.hung_up(caller.presence)
            self.tables.loaded.hung_up(caller.player.id)

    def set_away(self, caller: Caller, away: bool) -> None:
        """Note that a caller's connection has gone quiet, or has come back."""
        if caller.away != away and caller.presence.caller is caller:
            self.players.set_away(caller, away)
            for table in self.tables.loaded.of(caller.player.id):
                self.tables.loaded.update_presence(table, caller.player.id)
            self.matchmaking.offers.connection_changed(caller.presence)

    async def ignore(self, caller: Caller, other: int, ignored: bool) -> None:
        await self.players.ignore(caller, other, ignored)
        await self.matchmaking.post.deliver(caller)

    async def _load_for(self, caller: Caller, *, quietly: bool = False) -> None:
        await self.tables.loaded.load_for(caller.player.id)
        await self.records.careers.load_for(caller)
        await self.matchmaking.load_for(caller, quietly=quietly)

    async def _follow(self, changed: Changed) -> None:
        """Have every service take in a change to these players."""
        self.inbox.wall.follow(changed)
        self.inbox.notify_about(changed)
        self.matchmaking.post.notify_about(changed)
        self.matchmaking.offers.follow(changed)
        with suppress(Unavailable):  # the change is made, and the next start has all of it
            await self.tables.loaded.follow(changed)
            await self.matchmaking.gatherings.follow(changed)
            for caller in self.players.online.among(changed):
                await self._load_for(caller)
        await self.records.refresh()

    async def _vacate(self, gone: Changed) -> None:
        """Free the seats of guests who have been forgotten."""
        self.matchmaking.offers.follow(gone)
        await self.tables.loaded.reseat()
        await self.matchmaking.gatherings.follow(gone)
