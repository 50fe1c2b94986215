"""Every private table and event: opening one, the way in by its code, and calling its players."""

import logging
import secrets
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.inbox import Inbox
from doorserver.hall.matchmaking.gathering import LINGER_SECONDS, Gathering, Services
from doorserver.hall.matchmaking.offers import Offers
from doorserver.hall.matchmaking.starter import Starter
from doorserver.hall.players import Players
from doorserver.hall.players.callers import Caller, Presence
from doorserver.hall.records import Records
from doorserver.hall.tables import Chair, Tables
from doorserver.hall.tasks import Chore
from doorserver.hall.topics import Topic
from doorserver.model.cues import HOW_TO_GET_A_HANDLE
from doorserver.model.games import DAY_SECONDS
from doorserver.model.gatherings import Entry, Plan, code_in, new_code
from doorserver.model.names import short
from doorserver.model.news import NewsKind, Remark
from doorserver.model.players import Changed
from doorserver.rules.game import Illegal
from doorserver.store import games, gatherings, news
from doorserver.text import quoted

MOST_OPEN, MOST_LISTED = 1000, 10  # on the board
MOST_HOSTED, MOST_PLACES = 3, 10  # events that one player hosts, and places that they hold
_LOOK_SECONDS = 60  # between looks at the wall clock, which may have been set
log = logging.getLogger(__name__)


class Recall(NamedTuple):
    """Fetches a member to their gathering, from whatever screen they are on."""

    gathering: Gathering
    words: str


class Gatherings:
    def __init__(
        self,
        context: Context,
        players: Players,
        inbox: Inbox,
        records: Records,
        tables: Tables,
        offers: Offers,
        starter: Starter,
    ) -> None:
        self._context, self._online, self._limits = context, players.online, players.limits
        self._inbox, self._tables, self._offers, self._starter = inbox, tables, offers, starter
        self._services = Services(
            context, starter, tables.loaded, records.ships_log, self._changed, self._started
        )
        self._by_code: dict[str, Gathering] = {}
        self._of_player: dict[int, list[Gathering]] = {}
        self._recalls: dict[int, Recall] = {}  # by player
        self._keeping_time = Chore(context.tasks, self._keep_time)
        self.listed: list[Gathering] = []  # the public events, the soonest first
        self.topic = Topic()  # any of those has changed

    async def load(self) -> None:
        self._context.sheets_in_play = await self._context.db.read(games.sheets_in_play)
        for entry in await self._context.db.read(gatherings.listed):
            gathering = Gathering(entry, self._services)
            try:
                await gathering.resume()
            except Illegal as error:
                log.error("event %s has a damaged game, and was left as it is: %s", entry.id, error)
                continue
            self._by_code[entry.code] = gathering
            if entry.number and gathering.is_open:
                self._context.numbers.take(gathering, entry.number)
            async with gathering.lock:
                await self._read_members(gathering)

    def of(self, caller: Caller) -> list[Gathering]:
        """The gatherings at which the caller has a place, and can still get a game."""
        mine = self._of_player.get(caller.player.id, ())
        return [gathering for gathering in mine if gathering.is_open]

    def hosted_by(self, caller: Caller, *, events: bool) -> list[Gathering]:
        hosted = (gathering for gathering in self.of(caller) if gathering.host is caller.presence)
        return [gathering for gathering in hosted if gathering.plan.is_event == events]

    def chair_at(self, gathering: Gathering, player: int, caller: Caller) -> Chair | None:
        """The caller's chair at this gathering's game in which `player` has turns left."""
        for table in self._tables.loaded.open(player):
            if table.state.setup.terms.sheet.startswith(gathering.entry.id):
                return self._tables.chair(table, caller)
        return None

    def event_of(self, chair: Chair) -> Gathering | None:
        sheet = chair.state.setup.terms.sheet
        mine = self._of_player.get(chair.player, ())
        return next((gathering for gathering in mine if sheet.startswith(gathering.entry.id)), None)

    def recall_for(self, caller: Caller) -> Recall | None:
        """The recall that waits for this caller, if any. Nobody is fetched from a live game."""
        recall, me = self._recalls.get(caller.player.id), caller.player.id
        if recall and self._tables.expected(caller):
            return recall if self.chair_at(recall.gathering, me, caller) else None
        return recall

    def answer_recall(self, caller: Caller) -> None:
        self._recalls.pop(caller.player.id, None)

    def arrive(self, caller: Caller) -> Gathering | None:
        """The gathering at which a caller is wanted as they log in, if any."""
        self.answer_recall(caller)
        for gathering in self.of(caller):
            gathering.go_on_if_due()
        for gathering in self.of(caller):
            if not gathering.is_waiting or (gathering.attending and not gathering.plan.starts):
                return gathering
        return None

    @contextmanager
    def attended(self, gathering: Gathering, caller: Caller) -> Iterator[None]:
        """Count the caller as attending, while they have the gathering's page open."""
        self._offers.leave(caller.presence)
        gathering.attending.add(me := caller.player.id)
        self._changed(gathering)
        try:
            yield
        finally:
            gathering.attending.discard(me)
            gathering.topic.changed()

    async def open(self, caller: Caller, plan: Plan) -> Gathering:
        self._check_plan(caller, plan)
        if sum(gathering.is_open for gathering in self._by_code.values()) >= MOST_OPEN:
            raise Refused(f"The board has {MOST_OPEN:,} private tables and events, its limit.")
        if plan.is_event and len(self.hosted_by(caller, events=True)) >= MOST_HOSTED:
            raise Refused(f"You host {MOST_HOSTED} events, which is the limit.")
        await self._check_may_come(caller)
        self._limits.invitation(caller)
        while (code := new_code()) in self._by_code:
            pass
        gathering = Gathering(Entry(secrets.token_hex(6), code, 0, plan, 0), self._services)

        async def create() -> None:
            host = caller.player.id
            await self._save(gathering, plan, lambda db, entry: gatherings.create(db, entry, host))
            self._by_code[code] = gathering
            await self._read_members(gathering)

        await gathering.alter(create)
        return gathering

    async def change(self, caller: Caller, gathering: Gathering, plan: Plan) -> None:
        async def change() -> None:
            self.check_host(caller, gathering)
            if not gathering.is_waiting:
                raise Refused("It has started, so its terms stand.")
            if len(gathering.members) > plan.size:
                raise Refused(f"{len(gathering.members)} have come, so it needs as many seats.")
            self._check_plan(caller, plan, gathering)
            has_moved = plan.starts != gathering.plan.starts
            to_tell = gathering.members.keys() - gathering.attending if has_moved else set()
            zone = self._context.config.board.timezone
            write = partial(gatherings.change, to_tell=to_tell, zone=zone)
            await self._save(gathering, plan, write)
            self._inbox.notify(to_tell)
            gathering.room.add(Remark("The host has changed the terms."))
            self._changed(gathering)

        await gathering.alter(change)

    async def start(self, caller: Caller, gathering: Gathering) -> None:
        async def start() -> None:
            self.check_host(caller, gathering)
            await gathering.start()

        await gathering.alter(start)

    @staticmethod
    def check_host(caller: Caller, gathering: Gathering) -> None:
        if gathering.closed or gathering.host is not caller.presence:
            raise Refused(gathering.closed or "Only the host can do that.")

    @staticmethod
    def check_may_set_a_time(caller: Caller) -> None:
        if caller.player.guest:
            raise Refused(f"A games night needs a host with a handle. {HOW_TO_GET_A_HANDLE}")

    async def by_code(self, caller: Caller, typed: str) -> Gathering | Chair:
        code = code_in(typed)
        gathering = self._by_code.get(code)
        self._limits.check_code(caller, is_right=gathering is not None)
        if not gathering:
            raise Refused(
                f"No table or event has the code {quoted(code[:12])}. It is mistyped, or has"
                " expired: ask your host."
            )
        return await self.join(caller, gathering)

    async def join(self, caller: Caller, gathering: Gathering) -> Gathering | Chair:
        """Take a place if there is one. At a private table whose game is on, watch it."""
        me = caller.player.id
        if gathering.is_open and me not in gathering.members:
            await self._check_may_come(caller)
            await gathering.alter(lambda: self._join(caller, gathering))
        if chair := self.chair_at(gathering, me, caller):
            return chair
        if gathering.is_open or gathering.plan.is_event:
            return gathering
        if not gathering.plan.terms.mode.may_be_watched:
            raise Refused("That table has begun its game by post, and has no seat left.")
        for player in gathering.members:
            if chair := self.chair_at(gathering, player, caller):
                return chair
        raise Refused("The game at that table has ended. Ask your host for a new code.")

    async def leave(self, caller: Caller, gathering: Gathering) -> None:
        """Give up a place. The next member becomes the host, and the last to go closes it."""

        async def leave() -> None:
            await self._context.db.write(gatherings.leave, gathering.entry.id, caller.player.id)
            gathering.room.add(Remark(f"{short(caller.player.name, 16)} has left."))
            await self._read_members(gathering)

        await gathering.alter(leave)

    async def follow(self, changed: Changed) -> None:
        """Take in that these players have new names or rights, or are gone."""
        theirs = {gathering for player in changed for gathering in self._of_player.get(player, ())}
        for gathering in theirs:
            async with gathering.lock:
                gathering.room.follow(changed)
                if cards := [card for game in gathering.rounds.cards for card in game]:
                    await self._tables.loaded.reseat(card.state.setup.number for card in cards)
                    gathering.rounds.rank()
                await self._read_members(gathering)

    def _check_plan(self, caller: Caller, plan: Plan, changing: Gathering | None = None) -> None:
        if plan.starts and not (changing and changing.plan.starts == plan.starts):
            self.check_may_set_a_time(caller)
        if plan.terms.public and sum(other is not changing for other in self.listed) >= MOST_LISTED:
            raise Refused(f"The lobby lists {MOST_LISTED} events, its limit. Open one by code.")

    async def _check_may_come(self, caller: Caller) -> None:
        if len(self.of(caller)) >= MOST_PLACES:
            raise Refused(f"You have places at {MOST_PLACES} tables and events, the limit.")
        await self._starter.check_allowance(caller)

    async def _save(
        self, gathering: Gathering, plan: Plan, write: Callable[[sqlite3.Connection, Entry], None]
    ) -> None:
        """Store a waiting gathering's new plan, with its number and its expiry."""
        numbers, old = self._context.numbers, gathering.entry
        number = numbers.take(gathering, old.number) if plan.terms.public else 0
        now = self._context.clock.now()
        expires = plan.starts + LINGER_SECONDS if plan.starts else now + DAY_SECONDS
        entry = evolve(old, number=number, plan=plan, expires=expires)
        try:
            await self._context.db.write(write, entry)
            gathering.is_new |= plan.starts != old.plan.starts or number != old.number
            gathering.entry = entry
        finally:
            for unused in {number, old.number} - {gathering.entry.number}:
                numbers.give_up(unused, gathering)
        self._keeping_time.wake()

    async def _join(self, caller: Caller, gathering: Gathering) -> None:
        """Add a member, and tell a private table's host. Call with the lock held."""
        me, name = caller.player.id, short(caller.player.name, 16)
        if gathering.closed:
            raise Refused(gathering.closed)
        if not gathering.is_open or me in gathering.members:
            return
        if len(gathering.members) >= (plan := gathering.plan).size:
            raise Refused(f"That {plan.name} is full: it has {plan.size} seats.")
        if host := None if plan.is_event else gathering.host:
            self._limits.challenge(me)  # as it takes the host from their game
        await self._context.db.write(gatherings.join, gathering.entry, me)
        gathering.room.add(Remark(f"{name} has joined."))
        if host and host.player.id not in gathering.attending:
            if host.away or plan.terms.mode.turns_wait or self._is_busy(host):
                kind, facts = NewsKind.CAME, {"name": caller.player.name}
                await self._context.db.write(news.of_their_own, host.player.id, kind, facts)
                self._inbox.notify([host.player.id])
            else:
                self._recall(host, Recall(gathering, f"{name} is here."))
        await self._read_members(gathering)

    def _is_busy(self, member: Presence) -> bool:
        """Whether they are at a live game, or waiting for one."""
        caller = member.caller
        return bool(caller and (self._tables.expected(caller) or self._offers.seat_of(caller)))

    async def _read_members(self, gathering: Gathering) -> None:
        stored = await self._context.db.read(gatherings.members, gathering.entry.id)
        members = {player.id: self._online.presence_of(player) for player in stored}
        self._set_members(gathering, members)
        if gathering.is_waiting and not stored:
            await self._close(gathering, "Everyone has left it.")
        self._changed(gathering)

    def _set_members(self, gathering: Gathering, members: dict[int, Presence]) -> None:
        for player in gathering.members.keys() - members.keys():
            self._of_player[player].remove(gathering)
            if not self._of_player[player]:
                del self._of_player[player]
            if (recall := self._recalls.get(player)) and recall.gathering is gathering:
                del self._recalls[player]
        for player in members.keys() - gathering.members.keys():
            self._of_player.setdefault(player, []).append(gathering)
        gathering.members = members

    async def _close(self, gathering: Gathering, why: str) -> None:
        to_tell = gathering.members.keys() - gathering.attending if gathering.is_waiting else set()
        await self._context.db.write(gatherings.remove, gathering.entry, to_tell)
        self._inbox.notify(to_tell)
        gathering.closed = f"That {gathering.plan.name} has closed. {why}"
        self._by_code.pop(gathering.entry.code, None)
        self._set_members(gathering, {})

    def _changed(self, gathering: Gathering) -> None:
        is_open = gathering.is_open and not gathering.closed
        if not is_open:
            self._context.numbers.give_up(gathering.entry.number, gathering)
        if gathering.plan.terms.public or gathering in self.listed:
            listed = [event for event in self.listed if event is not gathering]
            listed += [gathering] if is_open and gathering.plan.terms.public else []
            listed.sort(key=lambda event: (event.plan.starts or 0, event.entry.number))
            self.listed = listed
            self.topic.changed()
        self._context.lobby.changed()
        gathering.topic.changed()
        gathering.go_on_if_due()

    def _started(self, gathering: Gathering, players: Sequence[Presence]) -> None:
        plan = gathering.plan
        is_live = not plan.terms.mode.turns_wait
        for member in players:
            if is_live:
                self._offers.playing_elsewhere(member)
            if is_live or member.player.id in gathering.attending:
                self._recall(member, Recall(gathering, f"Your {plan.name} is starting."))
        for member in gathering.members.values():
            if member.caller and member not in players and not gathering.rounds.cards[1:]:
                member.caller.connection.tell(f"Your {plan.name} has started without you.")

    def _recall(self, member: Presence, recall: Recall) -> None:
        if caller := member.caller:
            self._recalls[member.player.id] = recall
            caller.connection.ring()
            caller.connection.wake()

    async def _keep_time(self) -> None:
        """Start the gatherings whose time has come, and close those that have expired."""
        clock = self._context.clock
        for gathering in list(self._by_code.values()):
            is_under_way = gathering.is_open and not gathering.is_waiting
            if gathering.entry.expires <= clock.now() and not is_under_way:
                async with gathering.lock:
                    if gathering.entry.expires <= clock.now() and not gathering.closed:
                        await self._close(gathering, "Its time has run out.")
                        self._changed(gathering)
            else:
                gathering.go_on_if_due()
        entries = [gathering.entry for gathering in self._by_code.values()]
        times = (entry.plan.starts or entry.expires for entry in entries)
        waits = [moment - clock.now() for moment in times if moment > clock.now()]
        if self._by_code:
            self._keeping_time.wake_in(min([_LOOK_SECONDS, *waits]))
