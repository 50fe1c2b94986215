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
from doorserver.hall.commentary import rating_remark
from doorserver.hall.context import Context
from doorserver.hall.known_dice import KnownDice
from doorserver.hall.leaders import Leaders
from doorserver.hall.limits import Limits
from doorserver.hall.lobby import Lobby
from doorserver.hall.mail import Mail
from doorserver.hall.offers import Offers
from doorserver.hall.state import TableState
from doorserver.hall.table import Table
from doorserver.hall.tables import Tables
from doorserver.hall.timekeeper import Timekeeper
from doorserver.model.messages import TALK_LIMIT, Remark
from doorserver.model.modes import Ladder
from doorserver.model.players import Options, Player, Voucher
from doorserver.store import players, social
from doorserver.store.database import Database, Unavailable
from doorserver.store.results import Outcome
from doorserver.text import clean

BANNED = "You are banned from this board."
DELETED = "The sysop has deleted your account."
log = logging.getLogger(__name__)


class Hall:
    def __init__(self, config: Config, db: Database, clock: Clock, solver_tables: Path) -> None:
        self.context = context = Context(config, db, clock)
        self.db, self.clock = db, clock
        self.online: Online = {}
        self.timekeeper = Timekeeper(context)
        self.limits = Limits(context)
        self.accounts = Accounts(context, self.limits)
        self.coach = Coach(context, solver_tables)
        self.leaders = Leaders(context, self.coach)
        self.tables = Tables(context, self.online, self.limits, self.coach, self._finishing)
        self.umpire = self.tables.umpire
        self.offers = Offers(context, self.online, self.limits, self.tables)
        self.mail = Mail(context, self.online, self.limits, self.tables)
        self.known_dice = KnownDice(context, self.tables)
        self.lobby = Lobby(context, self.online, self.offers, self.tables)

    @property
    def config(self) -> Config:
        return self.context.config

    async def open(self) -> None:
        self.limits.banned = await self.db.read(players.banned_networks)
        await self.leaders.refresh()
        await self.lobby.load_wall()
        await self.timekeeper.resume()
        await self.tables.restore()
        for work in (self.timekeeper.keep_time, self.coach.prepare, self.leaders.keep_reviewing):
            self.context.tasks.keep(work)

    async def close(self) -> None:
        self.tables.close()
        await self.context.tasks.close()
        self.tables.close()
        self.coach.close()
        self.accounts.close()

    async def vouched(self, voucher: Voucher) -> Player:
        """The player whom a board has brought, under the name that it now gives them."""
        return await self.context.tasks.shielded(self._vouched(voucher))

    async def arrive(self, caller: Caller) -> None:
        """Let a caller in, in place of any earlier call of theirs. Match it with `depart`."""
        player = caller.player
        if player.banned:
            raise Refused(BANNED)
        if earlier := self.online.get(player.id):
            earlier.connection.end("You have called in again elsewhere, so this call is over.")
            self.offers.hung_up(earlier)
        self.online[player.id] = caller
        self.lobby.topic.changed()
        log.info("%r is on, by %s %s", player.name, caller.way, caller.address)
        if not player.guest:
            # The sysop may have acted since the login, and found nobody to hang up on.
            stored = await self.db.read(players.by_id, player.id)
            if stored is None or stored.banned:
                raise Refused(BANNED if stored else DELETED)
            self.context.write_later(players.set_last_call, player.id, self.clock.now())
            await self.load_for(caller)

    async def load_for(self, caller: Caller) -> None:
        """Read a caller's games, and all that waits for them."""
        await self.tables.load_for(caller.player.id)
        caller.ignored = frozenset(await self.db.read(social.ignored_by, caller.player.id))
        await self.mail.deliver(caller)

    def depart(self, caller: Caller) -> None:
        player = caller.player
        if caller.news_read:
            self.context.write_later(social.mark_read, player.id, caller.news_read)
        if self.online.get(player.id) is caller:
            del self.online[player.id]
            self.offers.hung_up(caller)
            self.tables.let_go(player.id)
            self.lobby.topic.changed()
            log.info("%r has left", player.name)

    def show_as(self, before: Player, after: Player) -> None:
        """Change every copy of a player's name and realm. Follow it with `reread_names`."""
        if caller := self.online.get(before.id):
            caller.player = evolve(caller.player, name=after.name, realm=after.realm)
        self.tables.rename(before.id, before.name, after.name)
        self.offers.rename(before.id, after.name)

    async def reread_names(self) -> None:
        self.mail.notify(self.online)
        with suppress(Unavailable):
            await self.lobby.load_wall()
        await self.reread_scores()

    async def reread_scores(self) -> None:
        await self.leaders.refresh()
        await self.leaders.refresh_daily(self.context.today)

    def set_doing(self, caller: Caller, doing: str) -> None:
        if caller.doing != doing:
            caller.doing = doing
            self.lobby.topic.changed()

    async def set_options(self, caller: Caller, options: Options) -> None:
        caller.player = evolve(caller.player, options=options)
        try:
            if not caller.player.guest:
                await self.db.write(players.set_options, caller.player.id, options)
        except Unavailable:
            raise Refused("That could not be saved, so it holds for this call only.") from None

    async def say(self, caller: Caller, text: str, table: Table | None = None) -> None:
        """Talk at a table, or in the lobby."""
        if text := clean(text)[:TALK_LIMIT]:
            self.limits.talk(caller.player.id)
            remark = Remark(text, caller.player.name, caller.player.id)
            if table:
                table.add(remark)
                if table.state.mode.turns_wait:
                    await self._pass_on(remark, table)
            else:
                self.lobby.post(remark)

    async def _vouched(self, voucher: Voucher) -> Player:
        player, before = await self.accounts.vouched(voucher)
        if before and before.name != player.name:
            self.show_as(before, player)
            await self.reread_names()
        return player

    async def _pass_on(self, remark: Remark, table: Table) -> None:
        """An opponent by post is seldom at the table, so they hear it as news."""
        absent = {seat.account or 0 for seat in table.state.setup.seats} - table.present
        for player in absent:
            await self.db.write(social.tell, player, remark.player, f"said: {remark.text}")
        self.mail.notify(absent)

    async def _finishing(self, state: TableState, outcome: Outcome) -> list[Remark]:
        setup, remarks = state.setup, []
        for seat in setup.seats:
            if change := outcome.ratings.get(seat.account or 0):
                remarks.append(rating_remark(seat.name, *change))
                if caller := self.online.get(seat.account or 0):
                    caller.player = evolve(caller.player, rating=change[1])
        self.mail.notify(outcome.told)
        if state.mode.ladder is Ladder.ITS_DAY:
            await self.leaders.refresh_daily(setup.day)
        else:
            await self.leaders.refresh(state.game.rules.id)
        return remarks
