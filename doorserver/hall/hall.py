"""The hall: its parts put together, and callers coming and going."""

import logging
from collections.abc import Mapping
from pathlib import Path

from attrs import evolve

from doorserver.config.settings import Config
from doorserver.errors import Refused
from doorserver.hall.accounts import Accounts
from doorserver.hall.admin import BANNED, DELETED, Admin
from doorserver.hall.aftermath import Aftermath
from doorserver.hall.attendance import Attendance
from doorserver.hall.callers import CALLED_AGAIN, Caller, Online
from doorserver.hall.careers import Careers
from doorserver.hall.chairs import Chairs
from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.desk import Desk
from doorserver.hall.drills import Drills
from doorserver.hall.games import Games
from doorserver.hall.guests import Guests
from doorserver.hall.hails import Hails
from doorserver.hall.leaders import Leaders
from doorserver.hall.limits import Limits
from doorserver.hall.lobby import Lobby
from doorserver.hall.logins import Logins
from doorserver.hall.mail import Mail
from doorserver.hall.members import Members
from doorserver.hall.newsroom import Newsroom
from doorserver.hall.offers import Offers
from doorserver.hall.records import Records
from doorserver.hall.refresher import Refresher
from doorserver.hall.regatta import Regatta
from doorserver.hall.reviewer import Reviewer
from doorserver.hall.ships_log import ShipsLog
from doorserver.hall.starter import Starter
from doorserver.hall.tables import Tables
from doorserver.hall.talk import Talk
from doorserver.hall.timekeeper import Timekeeper
from doorserver.model.calls import Call, way_and_address
from doorserver.model.players import Player, Voucher
from doorserver.store import admin, players

_SLOW_DISK_SECONDS = 2
log = logging.getLogger(__name__)


class Hall:
    """Its public parts take questions and commands. Only they reach the store and the tables."""

    def __init__(self, context: Context, solver_tables: Path) -> None:
        self._context, self.clock = context, context.clock
        self._online = online = Online()
        self.online: Mapping[int, Caller] = online
        self.limits = limits = Limits(context)
        self.accounts = Accounts(context, online, limits)
        self.logins = Logins(context)
        self.members = Members(context, limits)
        self.coach = Coach(context, solver_tables)
        self._leaders = leaders = Leaders(context)
        self.records = Records(context, online, leaders)
        self.news = newsroom = Newsroom(context, online)
        self.ships_log = ShipsLog(context)
        self.regatta = Regatta(context, self.coach, leaders, self.ships_log, newsroom)
        self.careers = Careers(context, online, newsroom, self.ships_log)
        self.drills = Drills(context, self.coach)
        self._reviewer = Reviewer(context, self.coach, self.careers)
        leaders.topic.watchers.update((self._reviewer.wake, self.ships_log.changed))
        aftermath = Aftermath(online, leaders, newsroom)
        self._tables = tables = Tables(context, online, self.coach, aftermath)
        self._starter = starter = Starter(context, online, limits, tables)
        self._attendance = Attendance(context, tables)
        self.offers = offers = Offers(context, online, limits, starter)
        self.mail = mail = Mail(context, online, limits, starter, newsroom)
        self.lobby = lobby = Lobby(context, online, offers, tables, self.ships_log)
        self.talk = Talk(context, limits, lobby, newsroom)
        self.chairs = Chairs(context, tables, self._attendance, self.talk, newsroom)
        self.hails = Hails(context, online, limits, offers, self.chairs)
        self.games = Games(
            context, online, tables, starter, self.chairs, offers, mail, self.records
        )
        self._refresher = Refresher(
            context, online, tables, offers, mail, lobby, leaders, self.careers
        )
        self.guests = Guests(
            context, online, self.accounts, tables, offers, self._refresher, leaders, newsroom
        )
        self.admin = Admin(context, online, limits, tables, lobby, self._refresher)

    @property
    def config(self) -> Config:
        return self._context.config

    @property
    def today(self) -> str:
        return self._context.today

    @property
    def table_count(self) -> int:
        return len(self._tables.by_id)

    async def open(self) -> None:
        timekeeper = Timekeeper(self._context)
        self.limits.banned = await self._context.db.read(admin.banned_networks)
        await self.members.load()
        await self._leaders.refresh()
        await self.lobby.load_wall()
        await self.ships_log.load()
        await timekeeper.resume()
        await self._tables.restore()
        await self.mail.expire()
        for work in (
            timekeeper.keep_time,
            self.coach.prepare,
            self._reviewer.keep_reviewing,
            self.ships_log.keep_fresh,
        ):
            self._context.tasks.keep(work)
        self.regatta.open()

    async def reconfigure(self, config: Config) -> None:
        self._context.calendar.catch_up()  # by the old time zone
        self._context.config = config
        await self._leaders.refresh()

    async def close(self) -> None:
        self._tables.close()
        await self._context.tasks.close()
        self._tables.close()  # a task that was ending may have set another timer
        self.mail.close()
        self.regatta.close()
        self.coach.close()
        self.accounts.close()

    async def vouched(self, voucher: Voucher) -> Player:
        """The player whom a board has brought, under the name that it now gives them."""
        return await self._context.tasks.shielded(self._vouched(voucher))

    async def arrive(self, caller: Caller) -> None:
        """Let a caller in, in place of any earlier call of theirs. Match it with `depart`."""
        player = caller.player
        if not player.guest:
            await self._still_admitted(player)  # before it can end the call of the rightful owner
        if earlier := self.online.get(player.id):
            earlier.connection.end(CALLED_AGAIN)
            self.offers.hung_up(earlier)
        self._online[player.id] = caller
        self.lobby.topic.changed()
        log.info("%r is on, by %s", player.name, way_and_address(caller.way, caller.address))
        if not player.guest:
            # Their last call may have left options, or news that was told, yet to be written.
            await self._context.db.caught_up(_SLOW_DISK_SECONDS)
            # The sysop may have acted since the login, and found nobody to hang up on.
            stored = await self._still_admitted(player)
            caller.player = evolve(
                caller.player, options=stored.options, last_call=stored.last_call
            )
            self._context.write_later(players.set_last_call, player.id, self.clock.now())
            await self._refresher.load_for(caller)

    def depart(self, caller: Caller) -> None:
        player = caller.player
        if self.online.get(player.id) is caller:
            self.offers.hung_up(caller)
            del self._online[player.id]
            self._tables.let_go(player.id)
            self.lobby.topic.changed()
            log.info("%r has left", player.name)

    def desk_of(self, caller: Caller, call: Call) -> Desk:
        """It does nothing for a caller who has no right to the sysop's menu."""
        parts = self._context, self._online, self.limits, self.accounts, self.admin
        return Desk(*parts, caller, call)

    def set_doing(self, caller: Caller, doing: str) -> None:
        if caller.doing != doing:
            caller.doing = doing
            self.lobby.topic.changed()

    def set_away(self, caller: Caller, away: bool) -> None:
        """Their line has gone quiet, or has come back."""
        if caller.away == away or self.online.get(caller.player.id) is not caller:
            return
        caller.away = away
        self._attendance.line_changed(caller)
        if away:
            self.offers.hung_up(caller)
        self.lobby.topic.changed()

    async def _still_admitted(self, player: Player) -> Player:
        """Read the player again, and raise Refused if what let them in no longer would."""
        stored = await self._context.db.read(players.by_id, player.id)
        if stored is None or stored.banned:
            raise Refused(BANNED if stored else DELETED)
        if stored.password != player.password:
            raise Refused(players.PASSWORD_CHANGED)
        return stored

    async def _vouched(self, voucher: Voucher) -> Player:
        player, before = await self.accounts.vouched(voucher)
        if before and before.name != player.name:
            self._refresher.show_as(before, player)
            await self._refresher.reread_names()
        return player
