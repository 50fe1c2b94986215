"""Matchmaking: every way to a new game, and the alerts that tell everyone of an open table."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from weakref import WeakKeyDictionary

from attrs import evolve

from doorserver.clock import Timer
from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.inbox import Inbox
from doorserver.hall.matchmaking import starter
from doorserver.hall.matchmaking.gathering import Gathering
from doorserver.hall.matchmaking.gatherings import Gatherings
from doorserver.hall.matchmaking.offers import Offer, Offers
from doorserver.hall.matchmaking.post import Post
from doorserver.hall.players import Players
from doorserver.hall.players.callers import Caller, Presence
from doorserver.hall.records import SEALED, Records
from doorserver.hall.tables import Chair, Tables
from doorserver.hall.topics import CrowdTopic
from doorserver.model.cues import cue
from doorserver.model.games import SHEET_GAMES, Bot, Ghost, Local, Person, Seat, Setup, Terms
from doorserver.model.modes import DAILY, GHOST, Rematch, Seed
from doorserver.model.names import short, tagged
from doorserver.model.news import Challenge
from doorserver.model.players import Player
from doorserver.rules.rulesets import RULESETS
from doorserver.store import daily

ALERT_SECONDS = 60  # after which only the lobby lists the table
PAUSE_SECONDS = 2.0  # between two alerts, at the least
_PAUSE_A_CALLER = 0.01  # seconds: each alert wakes everyone, so a full board has fewer
_MOST_ALERTS = 3  # at one time


class Matchmaking:
    """Each way to a new game gives a chair, or an offer that must fill first."""

    def __init__(
        self, context: Context, players: Players, inbox: Inbox, records: Records, tables: Tables
    ) -> None:
        self._context, self._online = context, players.online
        self._records, self._tables = records, tables
        self._starter = starter.Starter(context, players, tables)
        self._last_daily = WeakKeyDictionary[Caller, str]()
        self.offers = Offers(context, players, self._starter)
        self.alerts = OpenTableAlerts(context, players, tables, self.offers)
        self.post = Post(context, players, inbox, self._starter)
        self.gatherings = Gatherings(
            context, players, inbox, records, tables, self.offers, self._starter
        )

    async def load_for(self, caller: Caller, *, quietly: bool) -> None:
        self._last_daily[caller] = await self._context.db.read(daily.last_tried, caller.player.id)
        await self.post.deliver(caller, quietly=quietly)

    def last_daily(self, caller: Caller) -> str:
        """The day of the last daily game that they began."""
        return self._last_daily.get(caller, "")

    def invitations(self, caller: Caller) -> list[Offer | Challenge]:
        """The caller's invitations that are worth a banner, the most pressing first."""
        pending = self.post.of(caller)
        by_post = [item for item in pending.received if item.challenger in pending.fresh]
        return [*self.offers.asking(caller.presence), *reversed(by_post)]

    def recall(self, caller: Caller) -> str:
        """Why they are to be fetched from whatever they are doing; empty if they are not."""
        if recall := self.gatherings.recall_for(caller):
            return recall.words
        held = self.offers.held_by(caller)
        return held.arrival(caller.presence) if held and held.is_ready else ""

    def place_of(self, caller: Caller) -> Gathering | Offer | None:
        """The gathering or waiting table that takes the lobby's place for them now."""
        recall = self.gatherings.recall_for(caller)
        return recall.gathering if recall else self.offers.seat_of(caller)

    async def join(self, caller: Caller, typed: str) -> Gathering | Offer | Chair:
        """Join by a code, or by a table's number in the lobby."""
        if not re.fullmatch("[0-9]{1,5}", typed := typed.strip()):
            return await self.gatherings.by_code(caller, typed)
        for gathering in self.gatherings.listed:
            if gathering.entry.number == int(typed):
                return await self.gatherings.join(caller, gathering)
        for offer in self.offers:
            if offer.number == int(typed):
                return await self.offers.join(caller, offer.id)
        for table in self._tables.loaded.on_show.values():
            if table.state.setup.table == int(typed):
                return self._tables.chair(table, caller)
        raise Refused(f"No table has the number {typed}.")

    async def check_allowance(self, caller: Caller) -> None:
        """Raise Refused if they may not start a game. A held seat keeps the day's last."""
        keep_one = self.offers.held_by(caller) is not None
        await self._starter.check_allowance(caller, keep_one=keep_one)

    async def alone(self, caller: Caller, terms: Terms, levels: Iterable[str] = ()) -> Chair:
        """Start a game of the caller and bots of these levels, in an order that is drawn."""
        seats = [starter.person(caller.player), *starter.bots(levels)]
        return await self._at_one_keyboard(caller, terms, starter.drawn(seats))

    async def sharing(
        self, caller: Caller, terms: Terms, names: Iterable[str], levels: Iterable[str]
    ) -> Chair:
        """Start a game of these names at the caller's keyboard, and then these bots."""
        seats = [*(Local(name, caller.player.id) for name in names), *starter.bots(levels)]
        return await self._at_one_keyboard(caller, terms, seats)

    async def daily(self, caller: Caller) -> Chair | None:
        """Start or resume the daily game; None if they have had today's."""
        context, player, loaded = self._context, caller.player, self._tables.loaded
        for table in loaded.open(player.id, DAILY):
            if context.is_sealed(table.state.setup):
                return self._tables.chair(table, caller)
            await loaded.umpire.resign_for(player.id, table)  # too old to count
        if player.guest:
            how = cue(" Type A for one.")
            raise Refused(f"The daily game is one try each, so it needs a handle.{how}")
        if await context.db.read(daily.has_tried, player.id, context.today):
            return None
        terms = Terms(DAILY, RULESETS[context.config.game.rules])
        chair = await self._at_one_keyboard(caller, terms, [starter.person(player)], daily.enter)
        self._last_daily[caller] = chair.state.setup.day
        return chair

    async def race_ghost(self, caller: Caller, game_id: str, seat: int) -> Chair:
        """Start a game beside a finished card, which is played again on its own dice."""
        record = await self._records.finished_game(game_id, caller.player.id)
        past, raced = record.setup, record.setup.seats[seat]
        if self._context.is_sealed(past):
            raise Refused(SEALED)  # the race could be reviewed and exported by anyone
        if past.terms.mode.seed is Seed.A_PAST_GAMES or not record.replayed().cards[seat].complete:
            raise Refused("Only a card that was played out on fresh dice can be raced.")
        ghost = Ghost(tagged(raced.name, "ghost"), past.id, seat, raced.stream)
        seats = (evolve(starter.person(caller.player), stream=raced.stream), ghost)
        terms = Terms(GHOST, past.terms.rules)
        return await self._at_one_keyboard(
            caller, terms, seats, lambda _, setup: evolve(setup, cup=past.cup, seats=seats)
        )

    async def challenge(self, caller: Caller, rival: Player, terms: Terms) -> Chair | Offer | None:
        """Challenge a player, or race their best card. None means that it went by post."""
        name = short(rival.name, 20)
        if terms.mode.seed is Seed.A_PAST_GAMES:
            if not (best := await self._records.best_score(rival.id, terms.rules.id)):
                raise Refused(f"{name} has no score under {terms.rules.id} rules yet.")
            return await self.race_ghost(caller, best.game, best.seat)
        if (await self._records.player(rival.id)).banned:
            raise Refused(f"{name} is banned from this game, and so cannot answer.")
        if not terms.mode.turns_wait:
            invited = (self._online.presence_of(rival),)
            return await self.offers.open(caller, Offer(terms, 2, invited=invited))
        for crossed in self.post.of(caller).received:
            if crossed.challenger != rival.id:
                continue
            if crossed.terms.same_as(terms):
                return await self.accept_by_post(caller, crossed)
            where = cue("Y in the lobby", "Next turn, in the lobby,")
            raise Refused(f"{name} has challenged you on other terms. {where} shows them.")
        await self.check_allowance(caller)
        await self.post.challenge(caller, rival, terms)
        return None

    async def accept_by_post(self, caller: Caller, challenge: Challenge) -> Chair:
        return self._tables.chair(await self.post.accept(caller, challenge), caller)

    async def rematch(self, caller: Caller, last: Setup) -> Chair | Offer | None:
        """Play the same opponents again. None means that a challenge went by post."""
        sheet = await self._records.sheet(last)
        terms = last.terms
        if len(sheet) == SHEET_GAMES:
            # Every player derives the same name for the next sheet, so their rematches meet.
            terms = evolve(terms, sheet=f"{sheet[-1].setup.id}+")
        seats = next((record.setup for record in sheet if record.setup.id == last.id), last).seats
        me = caller.player.id
        others = [seat for seat in seats if isinstance(seat, Person) and seat.player != me]
        match terms.mode.rematch:
            case Rematch.SAME_ORDER:
                return await self._at_one_keyboard(caller, terms, seats)
            case Rematch.NEW_ORDER:
                return await self._at_one_keyboard(caller, terms, starter.drawn(seats))
            case Rematch.SAME_GHOST:
                ghost = next(seat for seat in seats if isinstance(seat, Ghost))
                return await self.race_ghost(caller, ghost.game, ghost.seat)
            case Rematch.INVITATION:
                bots = [seat.level for seat in seats if isinstance(seat, Bot)]
                invited = tuple(map(self._still_on, others))
                offer = Offer(terms, len(seats), bots=bots, invited=invited)
                return await self.offers.open(caller, offer)
            case Rematch.CHALLENGE_BY_POST:
                rival = await self._records.player(others[0].player or 0)
                return await self.challenge(caller, rival, terms)
            case Rematch.NONE:
                raise Refused("This game has no rematch.")

    async def when_started(self, caller: Caller, offer: Offer) -> Chair:
        """Their chair, once their wait is over. Raises Refused if they have no game."""
        if offer.starting is None or caller.presence in offer.lost:
            raise Refused(offer.lost.get(caller.presence, offer.closed))
        return self._tables.chair(await asyncio.shield(offer.starting), caller)

    async def _at_one_keyboard(
        self,
        caller: Caller,
        terms: Terms,
        seats: Sequence[Seat],
        adjust: starter.Adjust | None = None,
    ) -> Chair:
        self._starter.check_open_games(caller.player.id, terms.mode)
        await self.check_allowance(caller)
        return self._tables.chair(await self._starter.start(terms, seats, adjust), caller)

    def _still_on(self, seat: Person) -> Presence:
        if not (caller := self._online.get(seat.player or 0)):
            raise Refused(f"{seat.name} has hung up.")
        return caller.presence


class OpenTableAlerts:
    """Tells callers of open tables. An alert is kept once, and each page asks for its own."""

    def __init__(self, context: Context, players: Players, tables: Tables, offers: Offers) -> None:
        self._clock, self._players = context.clock, players
        self._tables, self._offers = tables, offers
        self.topic = CrowdTopic(context.clock)
        self._current: dict[Offer, set[Caller]] = {}  # each with those who have said no to it
        self._pause: Timer | None = None
        offers.topic.watchers.add(self._follow)

    @property
    def current(self) -> tuple[Offer, ...]:
        """The offers that have an alert now, the oldest first."""
        return tuple(self._current)

    def meant_for(self, caller: Caller) -> Offer | None:
        """The newest offer with an alert that this caller could answer."""
        for offer, declined in reversed(self._current.items()):
            if offer.is_open and caller not in declined and offer.suits(caller.presence):
                return None if self._tables.expected(caller) else offer
        return None

    def decline(self, caller: Caller, offer: Offer) -> None:
        if offer in self._current:
            self._current[offer].add(caller)

    def _follow(self) -> None:
        for offer in self.current:
            if not offer.is_open:
                self._end(offer)
        if not self._pause and (due := self._next()):
            self._begin(due)

    def _next(self) -> Offer | None:
        for offer in self._offers:
            if not (offer.alerted or offer.away) and offer.host.caller:
                offer.alerted = True
                if self._players.limits.may_alert(offer.host.caller):
                    return offer
        return None

    def _begin(self, offer: Offer) -> None:
        if len(self._current) == _MOST_ALERTS:
            self._end(next(iter(self._current)))
        self._current[offer] = set()
        self.topic.changed()
        self._clock.later(ALERT_SECONDS, lambda: self._end(offer))
        seconds = max(PAUSE_SECONDS, len(self._players.online) * _PAUSE_A_CALLER)
        self._pause = self._clock.later(seconds, self._resume)

    def _end(self, offer: Offer) -> None:
        if offer in self._current:
            del self._current[offer]
            self.topic.changed()

    def _resume(self) -> None:
        self._pause = None
        self._follow()
