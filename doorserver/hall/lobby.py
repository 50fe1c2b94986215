"""The lobby: one overview of the services, shared by everyone there."""

from collections.abc import Callable, Iterator
from itertools import islice

from doorserver.clock import local
from doorserver.hall.context import Context
from doorserver.hall.inbox import Inbox
from doorserver.hall.matchmaking import Matchmaking
from doorserver.hall.matchmaking.gathering import Gathering
from doorserver.hall.matchmaking.offers import Offer
from doorserver.hall.players.callers import Caller, Online, Presence
from doorserver.hall.records import Records
from doorserver.hall.tables import Tables
from doorserver.model.games import Terms
from doorserver.model.names import short
from doorserver.model.rows import OVERVIEW_ROWS, OpenTable, Overview
from doorserver.model.ships_log import Logbook
from doorserver.rules.rulesets import Ruleset


class Lobby:
    def __init__(
        self,
        context: Context,
        online: Online,
        inbox: Inbox,
        records: Records,
        tables: Tables,
        matchmaking: Matchmaking,
    ) -> None:
        self._context, self._online, self._wall = context, online, inbox.wall
        self._log, self._tables, self._offers = records.ships_log, tables.loaded, matchmaking.offers
        self._gatherings = matchmaking.gatherings
        self.topic = context.lobby
        self._overview = Overview((), 0, (), 0, ())
        self._version = -1
        self._for_two: dict[str, list[Offer]] = {}  # of this version, by rules
        self._logbook, self._logged = Logbook(), (-1, "")
        self._minute, self._today = -1.0, ""

    @property
    def overview(self) -> Overview:
        if self._version != self.topic.version:
            self._version = self.topic.version
            self._for_two.clear()
            callers = islice(reversed(self._online.values()), OVERVIEW_ROWS)
            waiting = sum(1 for _ in self._offers) + len(self._gatherings.listed)
            self._overview = Overview(
                tuple(islice(self.open_tables(), OVERVIEW_ROWS)),
                waiting + len(self._tables.on_show),
                tuple((caller.player.name, caller.whereabouts) for caller in callers),
                len(self._online),
                self._wall.latest,
            )
        return self._overview

    def host_for(
        self, caller: Caller, rules: Ruleset, terms: Callable[[], Terms]
    ) -> Presence | None:
        """The host with whom a quick match would seat this caller. Everyone shares the search."""
        if not self.overview.table_count:
            return None
        if rules.id not in self._for_two:
            self._for_two[rules.id] = self._offers.for_two(terms())
        offers = self._for_two[rules.id]
        return next((offer.host for offer in offers if offer.suits(caller.presence)), None)

    @property
    def today(self) -> str:
        """The board's date. Every lobby page needs it, so it is looked up only once a minute."""
        if self._minute != (minute := self._context.clock.now() // 60):
            self._minute, self._today = minute, self._context.today
        return self._today

    @property
    def logbook(self) -> Logbook:
        """What the lobby shows of the ship's log. Its sentences are made once for everyone."""
        if self._logged != (key := (self.topic.version, self.today)):
            self._logged, log, yesterday = key, self._log, self._log.yesterday
            self._logbook = Logbook(
                tuple(entry.sentence(yesterday) for entry in log.winners),
                tuple(entry.sentence(yesterday) for entry in log.latest[:OVERVIEW_ROWS]),
            )
        return self._logbook

    def open_tables(self) -> Iterator[OpenTable]:
        for offer in self._offers:
            names = tuple(player.name for player in offer.members)
            doing = "away" if offer.away else offer.terms.mode.caption or "waiting"
            taken = f"{offer.taken} of {offer.size}, {doing}"
            yield OpenTable(offer.id, offer.number, names, offer.terms_so_far, taken, waiting=True)
        yield from map(self._event, self._gatherings.listed)
        for table in self._tables.on_show.values():
            setup, progress = table.state.setup, f"round {table.state.game.round}"
            if table.watchers:
                progress += f", {table.watchers} watching"
            names = tuple(seat.name for seat in setup.seats)
            yield OpenTable(setup.id, setup.table, names, setup.terms, progress, waiting=False)

    def _event(self, event: Gathering) -> OpenTable:
        entry, plan, count = event.entry, event.plan, len(event.members)
        name = f"{short(event.host.name, 12)}'s event" if event.host else "An event"
        name, progress = "Games night" if plan.starts else name, f"{count} joined"
        if not event.is_waiting:
            progress = f"game {len(event.rounds.cards)} of {plan.games}"
        elif plan.starts:
            when = local(plan.starts, self._context.config.board.timezone)
            progress = f"{when:%a %H:%M}, {progress}"
        return OpenTable(
            entry.id, entry.number, (name,), plan.terms, progress, event.has_more_games
        )
